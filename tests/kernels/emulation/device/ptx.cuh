// Stands in for device/ptx.cuh, and for the device functions that CUDA has built in.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

// NOLINTBEGIN: CUDA's names
#define __global__
#define __constant__
#define __launch_bounds__(...)
#define CCM_DEVICE inline
#define CCM_DEVICE_CALL inline
// Where the code differs by card, the emulation runs that of the newest.
#define CCM_CAPABILITY 1200

using std::max;
using std::min;

inline void __syncwarp() {
    emulation::meet_warp(0);
}

inline void __syncthreads() {
    emulation::meet_block();
}

inline std::uint32_t __shfl_sync(unsigned, std::uint32_t value, int source, unsigned width) {
    return emulation::meet_warp(
        value)[threadIdx.x % 32 / width * width + static_cast<unsigned>(source) % width];
}

inline std::uint32_t __shfl_xor_sync(unsigned, std::uint32_t value, int mask) {
    return emulation::meet_warp(value)[threadIdx.x % 32 ^ mask];
}

inline bool __any_sync(unsigned, bool value) {
    return emulation::meet_warp(value) != std::array<std::uint32_t, 32>{};
}

inline std::uint32_t atomicAdd(std::uint32_t* counter, std::uint32_t amount) {
    return (*counter += amount) - amount;
}

inline void atomicMax(std::uint32_t* word, std::uint32_t value) {
    *word = std::max(*word, value);
}

inline std::uint32_t __umulhi(std::uint32_t a, std::uint32_t b) {
    return static_cast<std::uint32_t>(std::uint64_t{a} * b >> 32);
}

inline std::uint32_t __funnelshift_l(std::uint32_t low, std::uint32_t high, unsigned bits) {
    return static_cast<std::uint32_t>((std::uint64_t{high} << 32 | low) << bits % 32 >> 32);
}

inline std::uint32_t __funnelshift_r(std::uint32_t low, std::uint32_t high, unsigned bits) {
    return static_cast<std::uint32_t>((std::uint64_t{high} << 32 | low) >> bits % 32);
}

inline int __ffs(int x) {
    return __builtin_ffs(x);
}

inline std::uint32_t __byte_perm(std::uint32_t low, std::uint32_t high, unsigned selector) {
    const std::uint64_t bytes = std::uint64_t{high} << 32 | low;
    std::uint32_t result = 0;
    for (unsigned i = 0; i < 4; ++i) result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

template <class T>
T __ldg(const T* from) {
    return *from;
}

inline uint4 __ldcg(const uint4* from) {
    return *from;
}

inline void __stcg(uint4* to, uint4 value) {
    *to = value;
}

template <class Texel>
Texel tex1Dfetch(cudaTextureObject_t texture, int x) {
    return emulation::fetch_texel(texture, cudaResourceTypeLinear, x, 0);
}

template <class Texel>
Texel tex2D(cudaTextureObject_t texture, float x, float y) {
    return emulation::fetch_texel(texture, cudaResourceTypePitch2D, static_cast<int>(x), static_cast<int>(y));
}
// NOLINTEND

namespace ccminer {

inline uint4* block_shared() {
    return static_cast<uint4*>(emulation::block_shared_memory());
}

inline std::uint32_t lop3_xor(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return a ^ b ^ c;
}

inline std::uint32_t lop3_xor_and_not(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return a ^ (~b & c);
}

inline std::uint32_t lop3_xor_and(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return (a ^ b) & c;
}

inline std::uint32_t lop3_and_xor(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return (a & b) ^ c;
}

inline std::uint32_t lop3_select(std::uint32_t mask, std::uint32_t a, std::uint32_t b) {
    return (mask & a) | (~mask & b);
}

inline std::uint32_t add_three(std::uint32_t a, std::uint32_t b, std::uint32_t zero) {
    return a + b + zero;
}

inline void scheduling_fence() {}

inline std::uint32_t multiply_add(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return a * b + c;
}

inline std::uint32_t add_high_half(std::uint32_t x, std::uint32_t addend) {
    return (x >> 16) + addend;
}

inline std::uint32_t max_across_warp(std::uint32_t x) {
    const auto& values = emulation::meet_warp(x);
    return *std::max_element(values.begin(), values.end());
}

inline std::int32_t sum_across_warp(std::int32_t x) {
    const auto& values = emulation::meet_warp(static_cast<std::uint32_t>(x));
    return static_cast<std::int32_t>(std::accumulate(values.begin(), values.end(), 0U));
}

inline void move_if(bool wanted, std::uint32_t& to, std::uint32_t from, std::uint32_t hidden_one) {
    if (wanted) to = from * hidden_one;
}

inline void invert_if(std::uint32_t flags, std::uint32_t flag, std::uint32_t& x,
                      std::uint32_t hidden_minus_one) {
    if ((flags & flag) != 0) x = x * hidden_minus_one - 1;
}

inline void load_shared_if(bool wanted, std::uint32_t* to, const uint4* from) {
    if (wanted) std::memcpy(to, from, sizeof(uint4));
}

inline void load_global_if(bool wanted, std::uint32_t* to, const uint4* from) {
    load_shared_if(wanted, to, from);
}

inline uint4* opaque_global(uint4* pointer) {
    return pointer;
}

template <class T>
T* opaque_shared(T* pointer) {
    return pointer;
}

inline void start_async_load(uint4* to, const uint4* from, bool wanted) {
    if (wanted) emulation::defer_copy(to, from, sizeof(uint4));
}

inline unsigned reread_thread_index() {
    return threadIdx.x;
}

inline void await_async_loads() {
    emulation::complete_copies();
}

// A barrier's word counts the warp's arrivals that are still on their way in its high half, and the phases
// that have ended in its low half.

inline void init_barrier(std::uint64_t* barrier, unsigned /*threads*/) {
    *barrier = 0;
}

inline void arrive_after_async_loads(std::uint64_t* barrier) {
    if (threadIdx.x % 32 == 0) *barrier += std::uint64_t{1} << 32;
}

/// Copies complete at a random poll, on average the third.
inline bool has_phase_ended(std::uint64_t* barrier, std::uint32_t phase) {
    static std::minstd_rand chance;
    if (emulation::meet_warp(chance() % 3)[0] == 0) {
        emulation::complete_copies();
        *barrier = (*barrier & ~0U) + (*barrier >> 32);
    }
    __syncwarp();
    return *barrier % 2 != phase;
}

inline void release_to_bulk_engine() {}

inline void start_bulk_store(uint4* to, const uint4* from, std::uint32_t bytes) {
    emulation::defer_copy(to, from, bytes);
}

inline void await_bulk_sources() {
    emulation::complete_copies();
}

inline void await_bulk_stores() {
    emulation::complete_copies();
}

}  // namespace ccminer
