// What a benchmark hashes.
#pragma once

#include <functional>

#include "core/hit_test.h"
#include "rig/nonce_space.h"

namespace ccminer {

struct Workload {
    NonceSpace space;
    /// Returns a condition that one digest in so many meets, or the nearest easier one.
    std::function<HitTest(double hashes_per_hit)> test_for;
};

/// Such headers as a pool would hand out, against a target.
[[nodiscard]] Workload mining_workload(const Header& header);

}  // namespace ccminer
