// A thread's position in the grid, and the two ways in which a warp's threads pass words to each other.
#pragma once

#include "device/ptx.cuh"
#include "device/warp_size.h"

namespace ccminer {

/// The mask that names all threads of a warp, for the _sync intrinsics.
constexpr unsigned kFullMask = ~0U;

/// Returns the thread's number in its warp, which CUDA calls its lane. It has nothing to do with Keccak's
/// lanes.
CCM_DEVICE unsigned warp_lane() {
    return threadIdx.x % kWarpSize;
}

/// Returns the thread's number in the whole grid.
CCM_DEVICE unsigned thread_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

/// Returns the warp's number in its block. The shuffle shows the compiler that the whole warp has the same
/// number.
CCM_DEVICE unsigned uniform_warp_index() {
    return __shfl_sync(kFullMask, threadIdx.x / kWarpSize, 0, kWarpSize);
}

CCM_DEVICE unsigned thread_count() {
    return gridDim.x * blockDim.x;
}

/// Returns this warp's part of the block's shared memory, when each warp has `bytes`, a multiple of 16.
CCM_DEVICE uint4* warp_shared(unsigned bytes) {
    return block_shared() + threadIdx.x / kWarpSize * (bytes / 16);
}

// Both exchange classes have the method from<Width>(value, source). It divides the warp into groups of
// `Width` neighbouring threads, and returns the `value` that was given by member `source` (modulo `Width`) of
// the caller's group. The whole warp calls it together.

class ShuffleExchange {
public:
    static constexpr unsigned kSharedBytes = 0;

    CCM_DEVICE explicit ShuffleExchange(uint4* /*shared*/) {}

    template <unsigned Width>
    CCM_DEVICE std::uint32_t from(std::uint32_t value, unsigned source) const {
        return __shfl_sync(kFullMask, value, static_cast<int>(source), Width);
    }
};

class SharedExchange {
public:
    static constexpr unsigned kSharedBytes = 4 * kWarpSize;

    CCM_DEVICE explicit SharedExchange(uint4* shared) : words_(reinterpret_cast<std::uint32_t*>(shared)) {}

    template <unsigned Width>
    CCM_DEVICE std::uint32_t from(std::uint32_t value, unsigned source) const {
        words_[warp_lane()] = value;
        __syncwarp();
        value = words_[warp_lane() / Width * Width + source % Width];
        __syncwarp();
        return value;
    }

private:
    std::uint32_t* words_;
};

}  // namespace ccminer
