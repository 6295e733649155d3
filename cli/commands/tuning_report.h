// What --autotune prints for one card.
#pragma once

#include "gpu/gpu.h"

namespace ccminer {

/// Returns the ranking, a heat map of the rate by blocks and warps for the winner's kernel, and the options
/// that select the winner. `trials` is sorted with the winner first, and must not be empty.
[[nodiscard]] std::string tuning_report(std::span<const TuningTrial> trials, bool color);

}  // namespace ccminer
