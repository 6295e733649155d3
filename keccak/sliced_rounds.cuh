// Keccak's rounds, and the passes of a search, for 32 hashes that are bit-sliced across a group of threads
// (see sliced_lane.cuh).
#pragma once

#include <cstring>

#include "keccak/args.h"
#include "keccak/sliced_lane.cuh"

namespace ccminer {

constexpr int kLastRound = kKeccakRounds - 1;

/// What the rounds read from the block's shared memory. Each thread of a group has its own column.
template <int Bits>
struct SlicedRoundConstants {
    using Lane = SlicedLane<Bits>;

    /// The round constants, shifted right so that the column's own bits come first.
    std::uint32_t of_round[kKeccakRounds][Lane::kThreads];
    /// The thread numbers of each column's LoadedRotation, in groups of four.
    uint4 ahead[Lane::kThreads / 4][Lane::kThreads];

    /// All threads of one group call this together.
    CCM_DEVICE void fill() {
        for (int i = 0; i < kKeccakRounds; ++i)
            of_round[i][Lane::column()] =
                static_cast<std::uint32_t>(keccak_constant(i) >> Lane::first_position());
        for (unsigned i = 0, n = Lane::column(); i < Lane::kThreads / 4; ++i, n += 4)
            ahead[i][Lane::column()] = {n, n + 1, n + 2, n + 3};
    }

    [[nodiscard]] CCM_DEVICE LoadedRotation<Bits> rotation() const {
        LoadedRotation<Bits> own;
        CCM_UNROLL
        for (unsigned i = 0; i < Lane::kThreads / 4; ++i) {
            const uint4 four = ahead[i][Lane::column()];
            memcpy(&own.ahead[4 * i], &four, sizeof four);
        }
        return own;
    }

    CCM_DEVICE const std::uint32_t& operator[](int round) const { return of_round[round][Lane::column()]; }
};

/// Does iota, on the multiply pipe. A round constant has bits only at positions 2^j - 1. None of those is 2
/// modulo 4, so register 2 never changes.
template <int Bits>
CCM_DEVICE void add_round_constant(SlicedLane<Bits>& lane, std::uint32_t constant) {
    CCM_UNROLL
    for (int i = 0; i < Bits; ++i) {
        if (i != 2) invert_if(constant, 1U << i, lane.bit[i], hidden_factors.minus_one);
    }
}

/// An order in which rho and pi compute the 25 lanes. Lane 0 comes first or last, and the other 24 follow
/// pi's cycle from lane `first`, forward or backward. The compiler's schedule follows this order, which
/// changes the rate by up to 5%, differently for each loop. The orders below were the fastest of those tried
/// on an H100 with CUDA 13.0.
struct LaneOrder {
    int first;
    bool is_backward;
    bool ends_with_lane_0;

    /// Returns the lane that is computed k-th.
    [[nodiscard]] CCM_SHARED constexpr int lane(int k) const {
        if (k == (ends_with_lane_0 ? 24 : 0)) return 0;
        int at = first;
        for (int i = ends_with_lane_0 ? 0 : 1; i < k; ++i)
            at = is_backward ? keccak_source(at) : keccak_destination(at);
        return at;
    }
};
/// The order for a search with one permutation. It depends on the stepper, which is known by its kRoundsDone.
template <int RoundsDone>
constexpr LaneOrder kOnePassOrder = RoundsDone == 1 ? LaneOrder{18, false, false} : LaneOrder{1, false, true};
constexpr LaneOrder kManyPassOrder{1, false, true};

/// Does theta, rho and pi.
template <LaneOrder Order, int Bits, class Rotation = PlainRotation>
CCM_DEVICE void begin_sliced_round(SlicedLane<Bits> (&moved)[25], const SlicedLane<Bits> (&state)[25],
                                   const Rotation& rotation = {}) {
    const KeccakColumns columns(state, rotation);
    static_for<0, 25>([&](auto k) {
        constexpr int kLane = Order.lane(decltype(k)::value);
        keccak_move_lanes<kLane, kLane + 1>(moved, state, columns, rotation);
    });
}

/// Does chi and iota.
template <int Bits>
CCM_DEVICE void end_sliced_round(SlicedLane<Bits> (&state)[25], const SlicedLane<Bits> (&moved)[25],
                                 std::uint32_t constant) {
    keccak_chi<0, 25>(state, moved);
    add_round_constant(state[0], constant);
}

/// The bit-sliced form of rotate_digest. A thread puts its parts of the four lanes into the order that the
/// receiving thread needs, and then sends them by shuffles.
template <int Bits>
CCM_DEVICE void rotate_sliced_digest(KeccakDigest<SlicedLane<Bits>>& digest, unsigned bytes) {
    using Lane = SlicedLane<Bits>;
    const unsigned columns = 8 * bytes / Bits;
    const unsigned lanes = (Lane::column() + columns) / Lane::kThreads;
    CCM_UNROLL
    for (unsigned by = 1; by <= 2; ++by) {
        const Lane old[] = {digest[0], digest[1], digest[2], digest[3]};
        CCM_UNROLL
        for (unsigned i = 0; i < kDigestLanes; ++i) {
            digest[i] = Lane::make([&](int z) {
                return (lanes & by) != 0 ? old[(i - by) % kDigestLanes].bit[z] : old[i].bit[z];
            });
        }
    }
    CCM_UNROLL
    for (Lane& lane : digest) {
        lane = Lane::make([&](int z) {
            return __shfl_sync(kFullMask, lane.bit[z], static_cast<int>(threadIdx.x - columns),
                               Lane::kThreads);
        });
    }
}

/// Does rounds `first` to `end` - 1. This is the kernels' hot loop.
template <LaneOrder Order, int Bits, class Rotation>
CCM_DEVICE void sliced_rounds(SlicedLane<Bits> (&state)[25], int first, int end,
                              const SlicedRoundConstants<Bits>& constants, const Rotation& rotation) {
    const std::uint32_t* own_constants = opaque_shared(&constants[0]);
    CCM_UNROLL_BY(1)
    for (int round = first; round < end; ++round) {
        SlicedLane<Bits> moved[25];
        begin_sliced_round<Order>(moved, state, rotation);
        end_sliced_round(state, moved, own_constants[round * SlicedLane<Bits>::kThreads]);
    }
}

/// Returns the way in which a search's loop rotates. Before Blackwell, the compiler keeps the shuffles'
/// thread numbers in registers by itself, which is 2% faster than loading them. `make count-rounds` shows
/// whether it does.
template <int Bits>
CCM_DEVICE auto search_rotation([[maybe_unused]] const SlicedRoundConstants<Bits>& constants) {
#if CCM_CAPABILITY >= 1000
    return constants.rotation();
#else
    return PlainRotation{};
#endif
}

/// Does a permutation's last round, and makes the state with which the next one starts.
template <int Bits>
CCM_DEVICE void end_sliced_pass(SlicedLane<Bits> (&state)[25], const KeccakPass& pass,
                                const SlicedPass& spread, const SlicedRoundConstants<Bits>& constants) {
    using Lane = SlicedLane<Bits>;
    // Every thread has the same `pass`. The __any_sync calls only show the compiler that the warp does not
    // diverge.
    if (__any_sync(kFullMask, pass.after == AfterPermutation::absorb)) {
        sliced_rounds<kManyPassOrder>(state, kLastRound, kKeccakRounds, constants, PlainRotation{});
        CCM_UNROLL
        for (int i = 0; i < kRateLanes; ++i) state[i] = state[i] ^ Lane::load(spread.block[i]);
        return;
    }
    KeccakDigest<Lane> digest;
    squeeze_digest(digest, state, Lane{});
    add_round_constant(digest[0], constants[kLastRound]);
    if (__any_sync(kFullMask, pass.rotation != 0)) rotate_sliced_digest(digest, pass.rotation);
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) {
        state[i] = i < kRateLanes ? Lane::load(spread.block[i]) : Lane{};
        if (i < kLinkLanes)
            state[i] = multiply_add(digest[i % kDigestLanes], Lane::load(spread.digest_mask[i]), state[i]);
    }
}

/// Runs all passes of a search, from round `First` of the first. It stops before the last round of the last
/// pass, which SlicedFilter::misses does.
template <bool IsOnePass, int First, int Bits>
CCM_DEVICE void sliced_passes(SlicedLane<Bits> (&state)[25], const KeccakArgs& args,
                              const SlicedRoundConstants<Bits>& constants) {
    int first = First;
    CCM_UNROLL_BY(1)
    for (unsigned pass = 0;; ++pass, first = 0) {
        sliced_rounds<IsOnePass ? kOnePassOrder<First> : kManyPassOrder>(state, first, kLastRound, constants,
                                                                         search_rotation(constants));
        if (IsOnePass || pass + 1 == args.pass_count) return;
        end_sliced_pass(state, args.search.passes[pass], args.sliced_passes[pass], constants);
    }
}

}  // namespace ccminer
