// --autotune: measures launch configs on each GPU, and prints their ranking.
#include <unistd.h>

#include <set>

#include "cli/commands/commands.h"
#include "cli/commands/tuning_report.h"
#include "cli/devices.h"
#include "cli/output/log_sinks.h"
#include "gpu/tuning/useful_work.h"
#include "util/instant.h"

namespace ccminer {
namespace {

json::Value tuning_json(const DeviceFacts& facts, std::span<const TuningTrial> trials) {
    json::Value list = json::array();
    for (const TuningTrial& trial : trials) {
        list.push(json::object({{"launch_config", trial.config.text()},
                                {"lookup_gap", trial.config.lookup_gap},
                                {"host_bytes", trial.config.host.bytes},
                                {"hashes_per_second", trial.hashes_per_second},
                                {"seconds_per_launch", trial.seconds_per_launch}}));
    }
    const TuningTrial& winner = trials.front();
    return json::object({{"label", facts.label},
                         {"name", facts.name},
                         {"launch_config", winner.config.text()},
                         {"lookup_gap", winner.config.lookup_gap},
                         {"hashes_per_second", winner.hashes_per_second},
                         {"options", winner.config.options()},
                         {"trials", list}});
}

}  // namespace

ExitCode run_autotune(const Session& session) {
    const Settings& settings = session.settings;
    const Pow pow = settings.pow();
    json::Value devices = json::array();
    std::set<int> tuned;
    for (const ChosenDevice& device : choose_devices(settings)) {
        if (!device.gpu) log::notice("The CPU has nothing to tune; --simd and -t set what it uses");
        // A card that -d names twice is tuned once, within one worker's part of the memory, as it will mine.
        if (!device.gpu || !tuned.insert(device.gpu->index).second) continue;
        const DeviceFacts facts = device.facts();
        const auto start = steady_now();
        // Mining also starts by assuming the chain's block spacing, so it will find this result in the cache.
        GpuOptions options = device.gpu_options;
        options.pace = pace_to_tune_for({}, {settings.algorithm.chain().block_spacing});
        const std::vector<TuningTrial> trials =
            autotune_gpu(*device.gpu, options, pow, settings.exhaustive, session.stop.get_token());
        const double seconds = (steady_now() - start).count();
        if (settings.json) {
            devices.push(tuning_json(facts, trials).set("seconds", seconds));
        } else {
            session.output.print(formatted(
                "{}: {}, {}, {} configs in {:.1f} s\n{}", facts.label, facts.name, pow.name(), trials.size(),
                seconds, tuning_report(trials, settings.log.color && takes_color(STDOUT_FILENO))));
        }
    }
    if (settings.json)
        session.output.print_json(result_object(settings.algorithm, pow).set("devices", devices));
    return ExitCode::ok;
}

}  // namespace ccminer
