// What the benchmark of a search hashes.
#pragma once

#include "rig/benchmark/workload.h"
#include "search/goal.h"
#include "search/puzzle.h"

namespace ccminer {

/// The puzzle, against conditions that cost a device what the goal costs but have as many hits as the
/// benchmark wants: all of its alternatives if it has any, or else a count of zero bytes or leading zeros.
[[nodiscard]] Workload search_workload(const Puzzle& puzzle, const Goal& goal);

}  // namespace ccminer
