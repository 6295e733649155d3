// Judges whether a rig is earning. The log, /health, the metrics and the page all show this one judgement.
#pragma once

#include <map>

#include "rig/stats.h"

namespace ccminer {

struct Finding {
    enum class Topic {
        // Problems: the rig, or one of its devices, earns nothing.
        run_failed,
        no_work,
        idle,
        nothing_accepted,
        hashes_cut_short,
        pool_problem,
        device_out,
        // Warnings: the rig earns, but less than it could, or too seldom to tell.
        pool_down,
        many_rejects,
        low_yield,
        rare_shares,
    };

    Topic topic;
    std::string text;

    [[nodiscard]] bool is_problem() const { return topic <= Topic::device_out; }
};

/// Returns what the operator should look at. Tuning, and pauses that the operator asked for, are not
/// findings. In a benchmark or a search, the only findings are a device that is out and a run that has
/// failed.
[[nodiscard]] std::vector<Finding> assess_health(const Stats& stats);
/// Whether none of the findings is a problem.
[[nodiscard]] bool is_healthy(const Stats& stats);

/// Logs each finding when it arises, and now and then while it lasts. After a problem, it also logs when
/// shares are accepted again.
class HealthLog {
public:
    void observe(const Stats& stats);

private:
    std::map<Finding::Topic, double> logged_at_;  ///< the uptime at which each topic was last logged
    /// How many shares had been accepted when the latest problem was logged.
    std::optional<std::uint64_t> accepted_at_problem_;
};

}  // namespace ccminer
