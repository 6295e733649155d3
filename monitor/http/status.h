// A snapshot in the three forms that --http serves.
#pragma once

#include "miner/stats.h"
#include "util/json.h"

namespace ccminer {

[[nodiscard]] json::Value status_json(const Stats& stats);

/// What needs an operator's eye; empty if all is well. Tuning and pauses that were asked for are no problem.
[[nodiscard]] std::vector<std::string> health_problems(const Stats& stats);
[[nodiscard]] json::Value health_json(const Stats& stats);

/// Prometheus's text format, version 0.0.4.
[[nodiscard]] std::string prometheus_metrics(const Stats& stats);

}  // namespace ccminer
