// Whether a rig earns: one judgement, which the log, /health, the metrics and the page all pass on.
#pragma once

#include <map>

#include "rig/stats.h"

namespace ccminer {

struct Finding {
    enum class Topic {
        // Problems: the rig, or one of its devices, earns nothing.
        no_work,
        idle,
        nothing_accepted,
        hashes_cut_short,
        pool_problem,
        device_out,
        // Warnings: it earns, but less than it could, or too seldom to see.
        pool_down,
        many_rejects,
        low_yield,
        rare_shares,
    };

    Topic topic;
    std::string text;

    [[nodiscard]] bool is_problem() const { return topic <= Topic::device_out; }
};

/// What needs an operator's eye. Tuning and pauses that were asked for do not.
[[nodiscard]] std::vector<Finding> assess_health(const Stats& stats);
[[nodiscard]] bool is_healthy(const Stats& stats);

/// Logs findings when they arise, now and then while they last, and says when shares flow again.
class HealthLog {
public:
    void observe(const Stats& stats);

private:
    std::map<Finding::Topic, double> logged_at_;  ///< the uptime
    std::optional<std::uint64_t> accepted_at_problem_;
};

}  // namespace ccminer
