// The commands that work on one header: --hash, --scan and --cputest.
#include "cli/commands/commands.h"
#include "cli/devices.h"
#include "cli/output/text_table.h"
#include "miner/search/scan.h"
#include "pow/backend_check.h"
#include "pow/reference.h"

namespace ccminer {
namespace {

/// A GPU hashes Keccak and BLAKE headers with a general kernel. This puts the chosen one to the same test.
void confirm_by_scan(Backend& backend, const Header& header, const Hash256& digest,
                     const std::stop_token& stop) {
    const std::vector<std::uint32_t> hits =
        scan_range(backend, header, Target::from_digest(digest), {header.nonce(), 1}, stop);
    if (hits != std::vector{header.nonce()}) {
        throw DeviceError("the device's scan disagrees with its own digest; run --self-test");
    }
}

Target scan_target(const Settings& settings) {
    const std::optional<Target> target =
        settings.target ? settings.target : Target::from_bits(settings.header.bits());
    if (target) return *target;
    throw UsageError(formatted("the header's bits, {:08x}, are no valid target; give one with --target",
                               settings.header.bits()));
}

/// Tuning takes seconds, which a short scan never earns back.
bool repays_tuning(const ScanRequest& request) {
    constexpr double kMinWork = 0x1p37;  // in hashes times N: about 15 s of scrypt on an H100
    auto hashes = static_cast<double>(request.nonces.count);
    if (request.first_only) hashes = std::min(hashes, request.target.expected_hashes());
    return hashes * std::max(request.pow.n, 1U) >= kMinWork;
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

ExitCode run_scan(const Session& session) {
    const Settings& settings = session.settings;
    const ScanRequest request{settings.pow(),        settings.header,
                              scan_target(settings), settings.nonces.value_or(NonceRange{0, kNonceCount}),
                              settings.first_only,   settings.miner.rig.watchdog};
    std::vector<ChosenDevice> chosen = choose_devices(settings);
    if (!repays_tuning(request)) {
        for (ChosenDevice& device : chosen) device.gpu_options.autotune = false;
    }
    json::Value nonces = json::array();
    const auto on_hit = [&](std::uint32_t nonce) {
        if (settings.json) {
            nonces.push(nonce);
        } else {
            session.output.print(formatted("{}\n", nonce));
        }
    };
    scan_nonces(make_devices(chosen), request, on_hit, session.stop.get_token());
    if (settings.json) {
        session.output.print_json(result_object(settings.algorithm, request.pow)
                                      .set("target", request.target.hex())
                                      .set("first", request.nonces.first)
                                      .set("count", request.nonces.count)
                                      .set("nonces", nonces));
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
