#include "cli/commands/benchmark.h"

#include "cli/devices.h"
#include "cli/monitors.h"
#include "cli/options/help.h"
#include "cli/output/text_table.h"
#include "rig/benchmark/benchmark.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr Seconds kDefaultTimePerAlgorithm{10};

struct Measured {
    BenchmarkSubject subject;
    BenchmarkResult result;
};

/// Returns one algorithm for each hash function. The others differ from these only in how they talk to a
/// pool.
std::vector<Algorithm> algorithms_in_turn() {
    std::vector<Algorithm> algorithms;
    for (const AlgorithmFacts& facts : algorithm_table()) {
        const auto same_function = [&](const Algorithm& other) {
            return other.facts().function == facts.function;
        };
        if (std::ranges::any_of(algorithms, same_function)) continue;
        // scrypt-jane is measured at N = 1024. At Yacoin's present N, one hash could take longer than the
        // whole run.
        const bool scheduled = facts.function == HashFunction::scrypt_jane;
        algorithms.push_back(
            Algorithm::parse(scheduled ? formatted("{}:9", facts.name) : std::string(facts.name)));
    }
    return algorithms;
}

BenchmarkSubject subject_of(const Algorithm& algorithm) {
    const Header header = present_header(algorithm);
    return {std::string(algorithm.facts().name), algorithm.name(), algorithm.pow_for(header),
            mining_workload(header)};
}

Measured measure(const Session& session, std::span<const ChosenDevice> chosen,
                 const BenchmarkSubject& subject) {
    const Settings& settings = session.settings;
    std::optional<Seconds> limit = settings.miner.time_limit;
    if (settings.every_algorithm && !limit) limit = kDefaultTimePerAlgorithm;
    log::info("Benchmarking {}{}", subject.title,
              subject.pow.is_scrypt() ? formatted(", N = {}", subject.pow.n) : "");
    Benchmark benchmark(make_devices(chosen),
                        {settings.miner.rig, subject.name, subject.pow, subject.workload, limit});
    const auto listeners = start_monitors(
        session, [&] { return benchmark.stats(); }, nullptr);
    return {subject, benchmark.run(session.stop.get_token())};
}

json::Value benchmark_json(const Measured& measured) {
    const BenchmarkResult& result = measured.result;
    json::Value devices = json::array();
    for (const BenchmarkResult::PerDevice& device : result.devices) {
        json::Value entry = json::object({{"label", device.label},
                                          {"name", device.name},
                                          {"launch_config", device.setup.launch_config},
                                          {"lookup_gap", device.setup.lookup_gap},
                                          {"hashes_per_second", device.hashes_per_second},
                                          {"memory_bytes", device.setup.memory_bytes}});
        if (device.watts) entry.set("watts", *device.watts);
        devices.push(entry);
    }
    const Pow& pow = measured.subject.pow;
    return json::object(
               {{"algo", measured.subject.name}, {"n", pow.is_scrypt() ? json::Value(pow.n) : nullptr}})
        .set("hashes_per_second", result.hashes_per_second)
        .set("hashes", result.hashes)
        .set("seconds", result.seconds)
        .set("hits_verified", result.hits_verified)
        .set("hardware_errors", result.hardware_errors)
        .set("devices", devices);
}

std::string names_with_same_function(const BenchmarkSubject& subject) {
    std::string names = subject.title;
    for (const AlgorithmFacts& facts : algorithm_table()) {
        if (facts.function == subject.pow.function && facts.name != subject.name) {
            names += formatted(", {}", facts.name);
        }
    }
    return names;
}

std::string benchmark_table(std::span<const Measured> all) {
    std::vector<TextRow> rows = {{"Algorithm", "Rate", "Hits verified", "Errors", "Launch config"}};
    for (const auto& [subject, result] : all) {
        std::vector<std::string> configs;
        for (const BenchmarkResult::PerDevice& device : result.devices)
            configs.push_back(device.setup.launch_config);
        rows.push_back({names_with_same_function(subject), rate_text(result.hashes_per_second),
                        std::to_string(result.hits_verified), std::to_string(result.hardware_errors),
                        join(configs, ",")});
    }
    return '\n' + table_text(rows, "lrrrl");
}

void print_benchmarks(const Session& session, std::span<const Measured> all) {
    const Settings& settings = session.settings;
    if (settings.json) {
        json::Value list = json::array();
        for (const Measured& measured : all) list.push(benchmark_json(measured));
        session.output.print_json(settings.every_algorithm ? list : list.items().front());
    } else if (settings.every_algorithm) {
        session.output.print(benchmark_table(all));
    } else {
        // Scripts that were written for ccminer 2.3 read the bare rate from standard error.
        session.output.print_to_stderr(formatted("{:.0f}\n", all.front().result.hashes_per_second));
    }
}

}  // namespace

ExitCode run_benchmark(const Session& session) {
    const Settings& settings = session.settings;
    std::vector<BenchmarkSubject> subjects;
    for (const Algorithm& algorithm :
         settings.every_algorithm ? algorithms_in_turn() : std::vector{settings.algorithm}) {
        subjects.push_back(subject_of(algorithm));
    }
    return benchmark_each(session, subjects);
}

ExitCode benchmark_each(const Session& session, std::span<const BenchmarkSubject> subjects) {
    const Settings& settings = session.settings;
    log::info("{}", version_line());
    if (!settings.pools.empty()) log::notice("A benchmark runs offline, so the pools have no effect");
    std::vector<ChosenDevice> chosen = choose_devices(settings);
    for (ChosenDevice& device : chosen) device.cpu_options.touches_scratchpads = true;
    std::vector<Measured> all;
    try {
        for (const BenchmarkSubject& subject : subjects) {
            all.push_back(measure(session, chosen, subject));
            if (session.stop.stop_requested()) break;
        }
    } catch (const Interrupted&) {
        if (all.empty()) throw;
    }
    print_benchmarks(session, all);
    if (std::ranges::any_of(all, [](const Measured& one) { return one.result.hardware_errors > 0; })) {
        throw DeviceError(
            "some hits did not validate on the CPU, so the rate means nothing; run --self-test");
    }
    return session.stop.stop_requested() ? kExitAfterQuit : ExitCode::ok;
}

}  // namespace ccminer
