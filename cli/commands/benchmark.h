// --benchmark: of one algorithm, of each in turn, or of a search.
#pragma once

#include "cli/commands/commands.h"
#include "rig/benchmark/workload.h"

namespace ccminer {

struct BenchmarkSubject {
    std::string name;   ///< for JSON and the monitors: "scrypt" or "create2"
    std::string title;  ///< for people: "scrypt:2048"
    Pow pow;
    Workload workload;
};

/// Measures one after the other, and prints the results.
[[nodiscard]] ExitCode benchmark_each(const Session& session, std::span<const BenchmarkSubject> subjects);

}  // namespace ccminer
