// How much of the machine this process may use.
#pragma once

#include <cstdint>
#include <string>

namespace ccminer {

struct CpuResources {
    unsigned cores = 1;              ///< logical ones, within the affinity mask and the cgroup's quota
    std::uint64_t memory_bytes = 0;  ///< available now, within the cgroup's and the address space's limits
    std::uint64_t cache_bytes = 0;   ///< the processor's level 3 cache, or 0 if that is not known
};

/// Reads /proc and /sys below `root`. A limit that cannot be read is taken to be absent.
[[nodiscard]] CpuResources read_cpu_resources(const std::string& root = "");

}  // namespace ccminer
