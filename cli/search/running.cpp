#include "cli/search/running.h"

#include <unistd.h>

#include "cli/devices.h"
#include "cli/monitors.h"
#include "cli/output/log_sinks.h"
#include "cli/search/progress.h"

namespace ccminer {
namespace {

/// In hashes a second: more than any one device does of any function.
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

SearchProgress run_search(const Session& session, SearchRequest request, const Search::Listener& listener) {
    const Settings& settings = session.settings;
    // --scan is one of the miner's commands, and takes neither its time limit nor its listeners.
    const bool is_scan = settings.command == Command::scan;
    request.rig = settings.miner.rig;
    if (!is_scan) request.time_limit = settings.miner.time_limit;

    std::vector<ChosenDevice> chosen = choose_devices(settings);
    if (!repays_tuning(request)) {
        for (ChosenDevice& device : chosen) device.gpu_options.autotune = false;
    }
    std::vector<Device> devices = make_devices(chosen);
    if (!settings.http && !request.rig.temperature) {
        for (Device& device : devices) device.read_sensors = nullptr;
    }

    Search search(std::move(devices), request);
    std::vector<std::unique_ptr<Listener>> monitors;
    if (!is_scan) {
        monitors = start_monitors(
            session, [&] { return search.stats(); }, nullptr);
    }
    ProgressReporter reporter(request, is_smart_terminal(STDERR_FILENO));
    // Tuning comes before the first measurement, and this warning need not wait for either.
    reporter.warn_if_hopeless(kUnreachableRate * static_cast<double>(chosen.size()), request.from);
    const auto listen_and_report = [&](const SearchUpdate& update) {
        listener(update);
        reporter.observe(update, steady_now());
    };
    return search.run(listen_and_report, session.stop.get_token());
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
        log::notice("The range ran out without a result, after {} hashes; ease the test, or widen the nonce",
                    end.searched);
    }
    return ExitCode::no_result;
}

}  // namespace ccminer
