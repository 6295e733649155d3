// One of Keccak's 25 lanes of 64 bits, bit-sliced across threads. In keccak/, "lane" always means a Keccak
// lane.
//
// A group of 64 / Bits neighbouring threads holds the same lane of 32 hashes. Thread t of the group has the
// lane's bits Bits * t to Bits * t + Bits - 1. Each of those bits has one register, whose bit h belongs to
// hash h. Logic then takes as many instructions for each hash as it does unsliced. But a rotation only
// renames registers and shuffles them between threads, which needs no ALU.
#pragma once

#include "device/two_pipes.cuh"
#include "device/warp.cuh"
#include "keccak/sliced_tables.h"

namespace ccminer {

/// One thread's part of a lane.
template <int Bits>
struct alignas(4 * Bits) SlicedLane {
    static constexpr unsigned kThreads = 64 / Bits;

    std::uint32_t bit[Bits];

    /// Returns the lane whose register i is `bit_at(i)`.
    template <class BitAt>
    CCM_DEVICE static SlicedLane make(const BitAt& bit_at) {
        SlicedLane lane;
        CCM_UNROLL
        for (int i = 0; i < Bits; ++i) lane.bit[i] = bit_at(i);
        return lane;
    }

    /// Returns this thread's number in its group, which is also its column in the tables.
    CCM_DEVICE static unsigned column() { return reread_thread_index() % kThreads; }
    /// Returns the position in the lane of this thread's first bit.
    CCM_DEVICE static unsigned first_position() { return column() * Bits; }

    /// Returns the lane that has the same value in all 32 hashes.
    CCM_DEVICE static SlicedLane spread(std::uint64_t value) {
        const auto own = static_cast<std::uint32_t>(value >> first_position());
        return make([&](int i) { return 0 - (own >> i & 1); });
    }

    /// These two return this thread's part of a table entry that the host has made.
    CCM_DEVICE static SlicedLane load(const SpreadLane& lane) {
        return reinterpret_cast<const SlicedLane*>(lane.bit)[column()];
    }
    CCM_DEVICE static SlicedLane load(const StateSlices& state) {
        return reinterpret_cast<const SlicedLane*>(state.slice)[column()];
    }

    /// Returns a * b + c for each register, computed on the multiply pipe.
    CCM_DEVICE friend SlicedLane multiply_add(const SlicedLane& a, const SlicedLane& b, const SlicedLane& c) {
        return make([&](int i) { return multiply_add(a.bit[i], b.bit[i], c.bit[i]); });
    }
    CCM_DEVICE friend SlicedLane operator^(const SlicedLane& a, const SlicedLane& b) {
        return make([&](int i) { return a.bit[i] ^ b.bit[i]; });
    }
    CCM_DEVICE friend SlicedLane xor_and_not(const SlicedLane& a, const SlicedLane& b, const SlicedLane& c) {
        return make([&](int i) { return lop3_xor_and_not(a.bit[i], b.bit[i], c.bit[i]); });
    }
    CCM_DEVICE friend SlicedLane xor3(const SlicedLane& a, const SlicedLane& b, const SlicedLane& c) {
        return make([&](int i) { return lop3_xor(a.bit[i], b.bit[i], c.bit[i]); });
    }
};

/// Rotates a lane to the left. `ahead(n)` is the number of the thread n places after this one.
template <int Distance, int Bits, class Ahead>
CCM_DEVICE SlicedLane<Bits> rotate_by_shuffles(const SlicedLane<Bits>& a, const Ahead& ahead) {
    return SlicedLane<Bits>::make([&](int i) {
        const int source = (i + 64 - Distance) % 64;
        const std::uint32_t word = a.bit[source % Bits];
        if (source < Bits) return word;
        return __shfl_sync(kFullMask, word, static_cast<int>(ahead(source / Bits)), 64 / Bits);
    });
}

template <int Distance, int Bits>
CCM_DEVICE SlicedLane<Bits> rotl64(SlicedLane<Bits> a) {
    return rotate_by_shuffles<Distance>(a, [](int places) { return threadIdx.x + places; });
}

/// Rotates with thread numbers that were loaded from memory. If the compiler can see that they are sums, it
/// may save their registers by adding them up again in every round. That costs a tenth of the rate.
template <int Bits>
struct alignas(16) LoadedRotation {
    std::uint32_t ahead[SlicedLane<Bits>::kThreads];

    template <int Distance>
    [[nodiscard]] CCM_DEVICE SlicedLane<Bits> left(const SlicedLane<Bits>& lane) const {
        return rotate_by_shuffles<Distance>(lane, [this](int places) { return ahead[places]; });
    }
};

}  // namespace ccminer
