#include "cli/search/running.h"

#include <unistd.h>

#include "cli/devices.h"
#include "cli/monitors.h"
#include "cli/output/log_sinks.h"
#include "cli/search/subcommands.h"

namespace ccminer {
namespace {

/// No device reaches so many hashes a second with any function.
constexpr double kUnreachableRate = 1e11;

/// Tuning takes seconds, which a short search never earns back.
bool repays_tuning(const SearchRequest& request) {
    constexpr double kMinWork = 0x1p37;  // in hashes times N: 15 to 25 s on an H100
    constexpr Seconds kMinTime{20};
    if (request.time_limit && *request.time_limit < kMinTime) return false;
    const double for_the_count =
        static_cast<double>(request.count) / request.goal.chance(request.from.record);
    const double hashes =
        std::min(for_the_count, static_cast<double>(request.space.size() - request.from.searched));
    return hashes * std::max(request.pow.n, 1U) >= kMinWork;
}

}  // namespace

SearchProgress run_search(const Session& session, SearchRequest request, const SearchBackground& background,
                          const Search::Listener& listener) {
    const Settings& settings = session.settings;
    request.rig = settings.miner.rig;

    std::vector<ChosenDevice> chosen = choose_devices(settings);
    if (!repays_tuning(request)) {
        for (ChosenDevice& device : chosen) device.gpu_options.autotune = false;
    }
    std::vector<Device> devices = make_devices(chosen);
    if (!settings.http && !request.rig.temperature) {
        for (Device& device : devices) device.read_sensors = nullptr;
    }

    Search search(std::move(devices), request);
    ProgressReporter reporter(request, background, is_smart_terminal(STDERR_FILENO));
    const auto stats_with_search = [&] {
        Stats stats = search.stats();
        stats.activity = Activity::search;
        stats.search = reporter.stats();
        stats.search->command = settings.subcommand->name;
        return stats;
    };
    std::vector<std::unique_ptr<Listener>> monitors;
    // --scan is one of the miner's commands, but does not take its listeners.
    if (settings.subcommand != nullptr) monitors = start_monitors(session, stats_with_search, nullptr);

    // Tuning comes before the first measurement, and this advice need not wait for either.
    reporter.advise_if_long(kUnreachableRate * static_cast<double>(chosen.size()), request.from);
    const auto listen_and_report = [&](const SearchUpdate& update) {
        listener(update);
        reporter.observe(update, steady_now());
    };
    const SearchProgress end = search.run(listen_and_report, session.stop.get_token());
    if (!session.stop.stop_requested()) reporter.finish();
    return end;
}

ExitCode outcome_of(const Session& session, const SearchRequest& request, const SearchProgress& end) {
    if (session.stop.stop_requested()) return ExitCode::signal;
    const bool has_nonces_left = end.searched < request.space.size();
    if (end.found > 0) {
        if (!has_nonces_left) log::info("The whole range has been searched; {} found", end.found);
        return ExitCode::ok;
    }
    if (has_nonces_left) {
        log::notice("The time ran out without a result, after {} hashes", end.searched);
    } else {
        log::notice(
            "The range ran out without a result, after {} hashes; ease the conditions, or widen the nonce",
            end.searched);
    }
    return ExitCode::no_result;
}

}  // namespace ccminer
