// Cards as the planner sees them, without CUDA.
#pragma once

#include "gpu/tuning/planner.h"

namespace ccminer::test {

constexpr std::uint64_t kGiB = std::uint64_t{1} << 30;

inline CardLimits model_card(std::uint64_t usable_bytes = 78 * kGiB, ComputeCapability capability = {9, 0},
                             unsigned multiprocessors = 132) {
    const GpuInfo gpu{0, "Model", "", capability, multiprocessors, usable_bytes, 1980, 2619, false};
    return {gpu, usable_bytes, 4 * kGiB, [](const LaunchConfig& config) {
                return (find_kernel(config.letter)->threads_per_hash == 1 ? 24 : 64) / config.geometry.warps;
            }};
}

inline GpuOptions launch_options(std::string_view launch) {
    GpuOptions options;
    options.launch = parse_launch_list(launch).front();
    return options;
}

constexpr Pow jane(int factor) {
    return {HashFunction::scrypt_jane, 2U << factor};
}

}  // namespace ccminer::test
