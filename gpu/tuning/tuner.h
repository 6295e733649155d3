// Autotune on a real card, which must be the current one.
#pragma once

#include "gpu/tuning/planner.h"

namespace ccminer {

/// The stored winner for this card and these options, if it still fits.
[[nodiscard]] std::optional<LaunchConfig> cached_config(const GpuInfo& gpu, const Planner& planner);

/// Searches, and unless `exhaustive` stores the winner, which comes first. Throws DeviceError if nothing
/// works.
[[nodiscard]] std::vector<TuningTrial> tune(const GpuInfo& gpu, const Planner& planner, bool exhaustive,
                                            const std::stop_token& stop);

}  // namespace ccminer
