// Autotune on a real card, which must be the current one.
#pragma once

#include "gpu/tuning/planner.h"

namespace ccminer {

/// Returns the cached winner for this card and these options, or std::nullopt if there is none or it no
/// longer fits.
[[nodiscard]] std::optional<LaunchConfig> cached_config(const GpuInfo& gpu, const Planner& planner);

/// Runs autotune's search and returns its trials, with the winner first. Unless `exhaustive`, it stores the
/// winner in the cache. Throws DeviceError if no config works.
[[nodiscard]] std::vector<TuningTrial> tune(const GpuInfo& gpu, const Planner& planner, bool exhaustive,
                                            const std::stop_token& stop);

}  // namespace ccminer
