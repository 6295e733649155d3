// --self-test: compares every kernel of each GPU, and every SIMD level of the CPU, with the reference.
#include "cli/commands/commands.h"
#include "cli/commands/self_test_report.h"
#include "cli/devices.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "pow/sample_tasks.h"

namespace ccminer {
namespace {

using SelfTestResults = std::vector<SelfTestResult>;

/// A sample task, and the hits that the reference finds in it.
struct CpuTestCase {
    Pow pow;
    SampleTask sample;
    NonceRange nonces = sample.last_nonces(67);
    std::vector<std::uint32_t> hits = reference_scan(pow, sample.message, sample.condition, nonces);
};

/// Runs one case on the CPU back end. Returns what went wrong, or an empty string if it passed.
std::string cpu_failure(const CpuOptions& options, const CpuTestCase& check, const std::stop_token& stop) {
    try {
        const auto& [name, message, condition] = check.sample;
        const std::unique_ptr<Backend> backend = make_cpu_backend(options);
        backend->prepare(check.pow, stop);
        if (message.is_header() && backend->hash(std::vector{message.header()}, stop).front() !=
                                       reference_hash(check.pow, message)) {
            return formatted("wrong digest of {}", name);
        }
        if (scan_range(*backend, message, condition, check.nonces, stop) != check.hits)
            return formatted("wrong hits in {}", name);
    } catch (const DeviceError& error) {
        return error.what();
    }
    return "";
}

/// Returns the functions to check. scrypt and scrypt-jane are each checked with a small N and with the usual
/// one.
std::vector<Pow> cpu_test_pows(std::optional<HashFunction> only) {
    std::vector<Pow> pows;
    for (const PowFunction& function : pow_functions()) {
        if (only && only != function.id) continue;
        for (const std::uint32_t n :
             function.family == Family::romix ? std::vector{4U, 1024U} : std::vector{0U})
            pows.push_back({function.id, n});
    }
    return pows;
}

void self_test_cpu(const CpuOptions& given, std::optional<HashFunction> only,
                   const std::function<void(const SelfTestResult&)>& report, const std::stop_token& stop) {
    for (const Pow& pow : cpu_test_pows(only)) {
        for (const SampleTask& sample : sample_tasks(pow.facts())) {
            const CpuTestCase check{pow, sample};
            for (const std::string_view level : usable_simd_levels()) {
                if (!given.simd.empty() && given.simd != level) continue;
                const CpuOptions options{given.threads, std::string(level)};
                report({options.simd, pow.name(), formatted("-d cpu --simd {}", level),
                        cpu_failure(options, check, stop)});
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
