// How much of the machine this process may use.
#pragma once

#include <cstdint>
#include <string>

namespace ccminer {

struct CpuResources {
    unsigned cores = 1;              ///< logical ones, within the affinity mask and the cgroup's quota
    std::uint64_t memory_bytes = 0;  ///< available now, within the cgroup's and the address space's limits
};

/// Reads /proc and /sys below `root`. What cannot be read sets no limit.
[[nodiscard]] CpuResources read_cpu_resources(const std::string& root = "");

}  // namespace ccminer
