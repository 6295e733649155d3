// Runs a grid on the host. Each thread of a block is a fiber, and a warp's threads take turns from one
// warp-wide operation to the next. Between two of those no thread sees another's later writes, so a missing
// __syncwarp gives a wrong result.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>

struct dim3 {
    explicit dim3(unsigned first = 1) : x(first) {}
    unsigned x;
};

// NOLINTBEGIN(readability-identifier-naming): CUDA's names
extern dim3 threadIdx;
extern dim3 blockIdx;
extern dim3 blockDim;
extern dim3 gridDim;
// NOLINTEND(readability-identifier-naming)

namespace emulation {

/// One grid runs at a time. Throws if a block writes past its shared memory.
void run_grid(dim3 grid, dim3 block, std::size_t shared_bytes, const std::function<void()>& kernel);

// The other functions are called by the kernel's running thread.

void* block_shared_memory();
/// Waits for the warp, and returns the value that each of its threads gave.
const std::array<std::uint32_t, 32>& meet_warp(std::uint32_t value);
void meet_block();

/// Asynchronous copies happen as late as the hardware may do them: when their thread waits for them.
void defer_copy(void* to, const void* from, std::size_t bytes);
void complete_copies();

}  // namespace emulation
