// The chance that a digest is a hit.
#pragma once

#include "core/hit_condition.h"

namespace ccminer {

/// Returns the fraction of all digests that meet the condition, which is exactly 0 if its parts contradict
/// each other.
///
/// If there are `casings`, as in Goal, they stand in for the condition's alternatives. The result is exact,
/// however the alternatives overlap, unless they are so many and so scattered that counting would take
/// seconds. It is then an estimate that allows for the overlap of each pair.
[[nodiscard]] double chance_of(const HitCondition& condition, std::span<const std::string> casings = {});

}  // namespace ccminer
