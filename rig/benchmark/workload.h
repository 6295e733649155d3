// What a benchmark hashes.
#pragma once

#include <functional>

#include "core/hit_condition.h"
#include "rig/nonce_space.h"

namespace ccminer {

struct Workload {
    NonceSpace space;
    /// Returns a condition that one digest in so many meets, or the nearest easier one.
    std::function<HitCondition(double hashes_per_hit)> condition_for;
};

/// Returns headers like those that a pool would hand out, with a target as their condition.
[[nodiscard]] Workload mining_workload(const Header& header);

}  // namespace ccminer
