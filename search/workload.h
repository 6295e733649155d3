// What the benchmark of a search hashes.
#pragma once

#include "rig/benchmark/workload.h"
#include "search/goal.h"
#include "search/puzzle.h"

namespace ccminer {

/// Returns the puzzle with made-up conditions, which cost a device as much as the goal does but have as many
/// hits as the benchmark asks for. They have as many alternatives as the goal. If it has none, they count
/// zero bytes or leading zeros.
[[nodiscard]] Workload search_workload(const Puzzle& puzzle, const Goal& goal);

}  // namespace ccminer
