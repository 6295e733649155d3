// What the benchmark of a search hashes.
#pragma once

#include "rig/benchmark/workload.h"
#include "search/goal.h"
#include "search/puzzle.h"

namespace ccminer {

/// The puzzle, against a count of zero bytes if the ranking is that, and otherwise against leading zeros.
[[nodiscard]] Workload search_workload(const Puzzle& puzzle, Ranking ranking);

}  // namespace ccminer
