// --benchmark: measures the rate of one algorithm, of each algorithm in turn, or of a search.
#pragma once

#include "cli/commands/commands.h"
#include "rig/benchmark/workload.h"

namespace ccminer {

struct BenchmarkSubject {
    std::string name;   ///< What JSON and the monitors call it, such as "scrypt" or "create2".
    std::string title;  ///< What the log and the table call it, such as "scrypt:2048".
    Pow pow;
    Workload workload;
};

/// Measures each subject in turn, and then prints the results. Throws DeviceError if a hit was wrong.
[[nodiscard]] ExitCode benchmark_each(const Session& session, std::span<const BenchmarkSubject> subjects);

}  // namespace ccminer
