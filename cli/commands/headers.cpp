// The commands that work on one header: --hash and --cputest.
#include "cli/commands/commands.h"
#include "cli/devices.h"
#include "cli/output/text_table.h"
#include "pow/backend_check.h"
#include "pow/reference.h"

namespace ccminer {
namespace {

/// Throws DeviceError unless a scan of the header's nonce agrees with `digest`. A GPU computes a single
/// Keccak or BLAKE digest with a general kernel, so only a scan checks the kernel that -l chose.
void confirm_by_scan(Backend& backend, const Header& header, const Hash256& digest,
                     const std::stop_token& stop) {
    const std::vector<std::uint32_t> hits =
        scan_range(backend, header, Target::from_digest(digest), {header.nonce(), 1}, stop);
    if (hits != std::vector{header.nonce()}) {
        throw DeviceError("the device's scan disagrees with its own digest; run --self-test");
    }
}

}  // namespace

ExitCode run_hash(const Session& session) {
    const Settings& settings = session.settings;
    const std::stop_token stop = session.stop.get_token();
    const Pow pow = settings.pow();
    ChosenDevice device = choose_devices(settings).front();
    device.gpu_options.autotune = false;
    device.cpu_options.threads = 1;
    const std::unique_ptr<Backend> backend = device.make_backend();
    const BackendSetup setup = backend->prepare(pow, stop);
    const Hash256 digest = backend->hash({&settings.header, 1}, stop).at(0);
    if (!pow.is_scrypt()) confirm_by_scan(*backend, settings.header, digest, stop);
    if (settings.json) {
        session.output.print_json(result_object(settings.algorithm, pow)
                                      .set("digest", to_hex(digest))
                                      .set("device", device.facts().name)
                                      .set("launch_config", setup.launch_config));
    } else {
        session.output.print(to_hex(digest) + '\n');
    }
    return ExitCode::ok;
}

ExitCode run_cpu_test(const Session& session) {
    std::vector<TextRow> rows;
    json::Value digests = json::object();
    for (const AlgorithmFacts& facts : algorithm_table()) {
        const std::string digest =
            to_hex(reference_hash(Algorithm::parse(facts.name).pow_for(Header()), Header()));
        rows.push_back({std::string(facts.name), digest});
        digests.set(facts.name, digest);
    }
    session.output.print(session.settings.json ? digests.dump(2) + '\n' : table_text(rows));
    return ExitCode::ok;
}

}  // namespace ccminer
