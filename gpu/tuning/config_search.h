// Autotune's search. Needs no CUDA: the stopwatch is passed in.
#pragma once

#include "gpu/tuning/planner.h"

namespace ccminer {

class Stopwatch {
public:
    virtual ~Stopwatch() = default;

    /// Seconds from any fixed moment.
    virtual double now() = 0;
    /// Runs the config for about so long. Nothing if it failed its known answer or could not run.
    virtual std::optional<TuningTrial> measure(const LaunchConfig& config, double seconds) = 0;
};

struct ConfigSearchOptions {
    std::string label;        ///< starts the progress lines
    bool exhaustive = false;  ///< every config of every letter, without a deadline
};

/// Measures each letter's computed config, then the other configs of the letters that came close, then those
/// that use the host's memory, and then the leaders again for longer. The winner comes first: the one with
/// the highest useful rate within the latency cap, or failing that the one nearest to the cap. Empty if
/// nothing worked. Throws Interrupted after `stop`.
[[nodiscard]] std::vector<TuningTrial> search_configs(const Planner& planner, Stopwatch& stopwatch,
                                                      const ConfigSearchOptions& options,
                                                      const std::stop_token& stop);

}  // namespace ccminer
