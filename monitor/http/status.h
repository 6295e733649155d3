// Turns a snapshot into the bodies of /status, /health and /metrics.
#pragma once

#include "rig/stats.h"
#include "util/json.h"

namespace ccminer {

[[nodiscard]] json::Value status_json(const Stats& stats);

[[nodiscard]] json::Value health_json(const Stats& stats);

/// Returns the metrics in Prometheus's text format, version 0.0.4.
[[nodiscard]] std::string prometheus_metrics(const Stats& stats);

}  // namespace ccminer
