// Autotune's search for the fastest launch config. It needs no CUDA, since the stopwatch is passed in.
#pragma once

#include "gpu/tuning/planner.h"

namespace ccminer {

class Stopwatch {
public:
    virtual ~Stopwatch() = default;

    /// Returns the seconds since any fixed moment.
    virtual double now() = 0;
    /// Runs the config for about `seconds`. Returns std::nullopt if it failed its known answer or could not
    /// run.
    virtual std::optional<TuningTrial> measure(const LaunchConfig& config, double seconds) = 0;
};

struct ConfigSearchOptions {
    std::string label;        ///< the start of each progress line
    bool exhaustive = false;  ///< Tries far more configs of every letter, without a deadline.
};

/// Measures each letter's computed config, then the other configs of the letters that came close, then those
/// that use the host's memory, and then the leaders again for longer.
///
/// Returns the trials with the winner first, or none if no config worked. The winner has the highest useful
/// rate within the latency cap. If no config is within the cap, it is the one that is nearest. Throws
/// Interrupted after `stop`.
[[nodiscard]] std::vector<TuningTrial> search_configs(const Planner& planner, Stopwatch& stopwatch,
                                                      const ConfigSearchOptions& options,
                                                      const std::stop_token& stop);

}  // namespace ccminer
