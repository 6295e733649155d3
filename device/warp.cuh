// A thread's place in the grid, and the two ways in which a warp's lanes pass words to each other.
#pragma once

#include "device/ptx.cuh"

namespace ccminer {

constexpr unsigned kLanes = 32;
constexpr unsigned kAllLanes = ~0U;

CCM_DEVICE unsigned lane_index() {
    return threadIdx.x % kLanes;
}

CCM_DEVICE unsigned thread_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

/// The warp's number in its block. The shuffle shows the compiler that all lanes have the same.
CCM_DEVICE unsigned uniform_warp_index() {
    return __shfl_sync(kAllLanes, threadIdx.x / kLanes, 0, kLanes);
}

CCM_DEVICE unsigned thread_count() {
    return gridDim.x * blockDim.x;
}

/// This warp's part of the block's shared memory, when each has `bytes` (a multiple of 16).
CCM_DEVICE uint4* warp_shared(unsigned bytes) {
    return block_shared() + threadIdx.x / kLanes * (bytes / 16);
}

// An exchange's from<Width>(value, source) is `value` as held by member `source` (modulo Width) of the
// caller's group of Width neighbouring lanes. The whole warp calls it together.

class ShuffleExchange {
public:
    static constexpr unsigned kSharedBytes = 0;

    CCM_DEVICE explicit ShuffleExchange(uint4* /*shared*/) {}

    template <unsigned Width>
    CCM_DEVICE std::uint32_t from(std::uint32_t value, unsigned source) const {
        return __shfl_sync(kAllLanes, value, static_cast<int>(source), Width);
    }
};

class SharedExchange {
public:
    static constexpr unsigned kSharedBytes = 4 * kLanes;

    CCM_DEVICE explicit SharedExchange(uint4* shared) : words_(reinterpret_cast<std::uint32_t*>(shared)) {}

    template <unsigned Width>
    CCM_DEVICE std::uint32_t from(std::uint32_t value, unsigned source) const {
        words_[lane_index()] = value;
        __syncwarp();
        value = words_[lane_index() / Width * Width + source % Width];
        __syncwarp();
        return value;
    }

private:
    std::uint32_t* words_;
};

}  // namespace ccminer
