// What a benchmark hashes.
#pragma once

#include <functional>

#include "miner/search/goal.h"
#include "miner/search/nonce_space.h"

namespace ccminer {

struct Workload {
    /// Such headers as a pool would hand out, against a target.
    Workload(const Header& header);
    /// The puzzle, against a count of zero bytes if the ranking is that, and otherwise against leading zeros.
    Workload(const Puzzle& puzzle, Ranking ranking);

    NonceSpace space;
    /// A test that one digest in so many meets, or the nearest easier one.
    std::function<HitTest(double hashes_per_hit)> test_for;
};

}  // namespace ccminer
