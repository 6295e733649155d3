// What --autotune prints for one card.
#pragma once

#include "gpu/gpu.h"

namespace ccminer {

/// The ranking, a heat map of blocks by warps for the winner's letter, and the options to paste.
/// The winner comes first in `trials`, which must not be empty.
[[nodiscard]] std::string tuning_report(std::span<const TuningTrial> trials, bool color);

}  // namespace ccminer
