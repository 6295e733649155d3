// --self-test: every kernel of each GPU, and every SIMD path of the CPU, against the reference.
#include "cli/commands/commands.h"
#include "cli/commands/self_test_report.h"
#include "cli/devices.h"
#include "pow/backend_check.h"
#include "pow/reference.h"

namespace ccminer {
namespace {

using SelfTestResults = std::vector<SelfTestResult>;

/// A small N, and the usual one, for each scrypt.
constexpr Pow kCpuTestPows[] = {
    {HashFunction::scrypt, 32},        {HashFunction::scrypt, 1024}, {HashFunction::scrypt_jane, 2},
    {HashFunction::scrypt_jane, 1024}, {HashFunction::keccak256, 0}, {HashFunction::blake256_14, 0},
    {HashFunction::blake256_8, 0},
};

/// A header, and what the reference makes of it.
struct CpuTestCase {
    /// Ragged, and up to the last nonce.
    static constexpr NonceRange kNonces{UINT32_MAX - 66, 67};

    Pow pow;
    Header header;
    Target target = Target::from_expected_hashes(2);
    Hash256 digest = reference_hash(pow, header);
    std::vector<std::uint32_t> hits = reference_scan(pow, header, target, kNonces);
};

std::string cpu_failure(const CpuOptions& options, const CpuTestCase& test, const std::stop_token& stop) {
    try {
        const std::unique_ptr<Backend> backend = make_cpu_backend(options);
        backend->prepare(test.pow, stop);
        if (backend->hash({&test.header, 1}, stop) != std::vector{test.digest}) {
            return formatted("wrong digest of a header of {} bytes", test.header.size());
        }
        if (scan_range(*backend, test.header, test.target, CpuTestCase::kNonces, stop) != test.hits) {
            return formatted("wrong hits in a header of {} bytes", test.header.size());
        }
    } catch (const DeviceError& error) {
        return error.what();
    }
    return "";
}

void self_test_cpu(const CpuOptions& given, std::optional<HashFunction> only,
                   const std::function<void(const SelfTestResult&)>& report, const std::stop_token& stop) {
    for (const Pow& pow : kCpuTestPows) {
        if (only && only != pow.function) continue;
        for (const std::size_t size : {Header::kUsualSize, Header::kLongSize}) {
            const CpuTestCase test{pow, patterned_header(size)};
            for (const std::string_view level : usable_simd_levels()) {
                if (!given.simd.empty() && given.simd != level) continue;
                const CpuOptions options{given.threads, std::string(level)};
                report({options.simd, pow.name(), formatted("-d cpu --simd {}", level),
                        cpu_failure(options, test, stop)});
            }
        }
    }
}

SelfTestResults test_device(const Session& session, const ChosenDevice& device) {
    const Settings& settings = session.settings;
    const std::optional<HashFunction> only =
        settings.every_algorithm ? std::nullopt : std::optional(settings.algorithm.facts().function);
    const std::string label = device.facts().label;
    SelfTestResults results;
    const auto report = [&](const SelfTestResult& result) {
        results.push_back(result);
        log::progress("{}: check {}, -a {} {}", label, results.size(), result.algorithm, result.options);
    };
    if (device.gpu) {
        self_test_gpu(*device.gpu, device.gpu_options, only, report, session.stop.get_token());
    } else {
        self_test_cpu(device.cpu_options, only, report, session.stop.get_token());
    }
    if (session.stop.stop_requested()) throw Interrupted();
    if (results.empty()) throw UsageError(formatted("{}: -a, -l, -L and -C leave nothing to check", label));
    return results;
}

json::Value self_test_json(const DeviceFacts& facts, const SelfTestResults& results) {
    json::Value checks = json::array();
    for (const SelfTestResult& result : results) {
        json::Value check = json::object({{"kernel", result.kernel},
                                          {"algo", result.algorithm},
                                          {"options", result.options},
                                          {"ok", result.failure.empty()}});
        if (!result.failure.empty()) check.set("failure", result.failure);
        checks.push(check);
    }
    return json::object({{"label", facts.label}, {"name", facts.name}, {"checks", checks}});
}

}  // namespace

ExitCode run_self_test(const Session& session) {
    const std::vector<ChosenDevice> chosen = choose_devices(session.settings);
    std::vector<ChosenDevice> tested = distinct_gpus(chosen);
    const auto cpu = std::ranges::find_if(chosen, [](const ChosenDevice& device) { return !device.gpu; });
    if (cpu != chosen.end()) tested.push_back(*cpu);

    json::Value devices = json::array();
    std::size_t failures = 0;
    for (const ChosenDevice& device : tested) {
        const SelfTestResults results = test_device(session, device);
        const DeviceFacts facts = device.facts();
        failures += count_failures(results);
        if (session.settings.json) {
            devices.push(self_test_json(facts, results));
        } else {
            session.output.print(formatted("{}: {}\n{}", facts.label, facts.name, self_test_report(results)));
        }
    }
    if (session.settings.json) {
        session.output.print_json(
            json::object({{"ok", failures == 0}, {"failures", failures}, {"devices", devices}}));
    }
    return failures == 0 ? ExitCode::ok : ExitCode::device_fault;
}

}  // namespace ccminer
