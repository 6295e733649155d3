// Keccak's rounds, and the passes of a search, for 32 hashes that are bit-sliced across a group of threads
// (see sliced_lane.cuh).
#pragma once

#include "device/filter_args.h"
#include "keccak/sliced_lane.cuh"

namespace ccminer {

/// In the block's shared memory. Each thread of a group has its own column, shifted so that its bits come
/// first.
template <int Bits>
struct SlicedRoundConstants {
    using Lane = SlicedLane<Bits>;

    std::uint32_t of_round[kKeccakRounds][Lane::kThreads];

    /// Called by one whole group.
    CCM_DEVICE void fill() {
        for (int i = 0; i < kKeccakRounds; ++i)
            of_round[i][Lane::column()] =
                static_cast<std::uint32_t>(keccak_constant(i) >> Lane::first_position());
    }

    CCM_DEVICE const std::uint32_t& operator[](int round) const { return of_round[round][Lane::column()]; }
};

/// Iota, on the multiply pipe. A constant has bits only at positions 2^j - 1, and none of those is 2
/// modulo 4.
template <int Bits>
CCM_DEVICE void add_round_constant(SlicedLane<Bits>& lane, std::uint32_t constant) {
    CCM_UNROLL
    for (int i = 0; i < Bits; ++i) {
        if (i != 2) invert_if(constant, 1U << i, lane.bit[i], hidden_factors.minus_one);
    }
}

/// Which lane rho and pi make `k`-th: lane 0, and then pi's cycle from lane 10. The compiler's schedule
/// follows this order, and the rate varies with it by several percent. This was the fastest of over a hundred
/// on an H100 with CUDA 13.0.
CCM_SHARED constexpr int moved_in_turn(int k) {
    return k == 0 ? 0 : k == 1 ? 10 : keccak_destination(moved_in_turn(k - 1));
}

/// Theta, rho and pi.
template <int Bits>
CCM_DEVICE void begin_sliced_round(SlicedLane<Bits> (&moved)[25], const SlicedLane<Bits> (&state)[25]) {
    const KeccakColumns columns(state);
    static_for<0, 25>([&](auto k) {
        constexpr int kLane = moved_in_turn(decltype(k)::value);
        keccak_move_lanes<kLane, kLane + 1>(moved, state, columns);
    });
}

/// Chi and iota.
template <int Bits>
CCM_DEVICE void end_sliced_round(SlicedLane<Bits> (&state)[25], const SlicedLane<Bits> (&moved)[25],
                                 std::uint32_t constant) {
    keccak_chi<0, 25>(state, moved);
    add_round_constant(state[0], constant);
}

/// As turn_digest. A thread puts its four lanes in the order that their receiver needs, and then sends them.
template <int Bits>
CCM_DEVICE void turn_sliced_digest(KeccakDigest<SlicedLane<Bits>>& digest, unsigned bytes) {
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
            return __shfl_sync(kAllLanes, lane.bit[z], static_cast<int>(threadIdx.x - columns),
                               Lane::kThreads);
        });
    }
}

template <int Bits>
CCM_DEVICE void sliced_round(SlicedLane<Bits> (&state)[25], std::uint32_t constant) {
    SlicedLane<Bits> moved[25];
    begin_sliced_round(moved, state);
    end_sliced_round(state, moved, constant);
}

/// As search_digest, from round `first_round` of the first permutation.
template <int Bits>
CCM_DEVICE void sliced_digest(KeccakDigest<SlicedLane<Bits>>& digest, SlicedLane<Bits> (&state)[25],
                              int first_round, const KeccakArgs& args,
                              const SlicedRoundConstants<Bits>& constants) {
    using Lane = SlicedLane<Bits>;
    constexpr int kLastRound = kKeccakRounds - 1;
    CCM_UNROLL_BY(1)
    for (unsigned pass = 0;; ++pass, first_round = 0) {
        const std::uint32_t* own_constants = pin_shared(&constants[0]);
        CCM_UNROLL_BY(1)
        for (int round = first_round; round < kLastRound; ++round)
            sliced_round(state, own_constants[round * Lane::kThreads]);

        const SlicedPass& next = args.sliced_passes[pass];
        // The votes only show the compiler that the whole warp takes the same branch.
        if (__any_sync(kAllLanes, args.search.passes[pass].sequel == Sequel::absorb)) {
            sliced_round(state, constants[kLastRound]);
            CCM_UNROLL
            for (int i = 0; i < kRateLanes; ++i) state[i] = state[i] ^ Lane::load(next.block[i]);
            continue;
        }
        squeeze_digest(digest, state, Lane{});
        add_round_constant(digest[0], constants[kLastRound]);
        if (pass + 1 == args.pass_count) return;

        const unsigned turn = args.search.passes[pass].turn;
        if (__any_sync(kAllLanes, turn != 0)) turn_sliced_digest(digest, turn);
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) {
            state[i] = i < kRateLanes ? Lane::load(next.block[i]) : Lane{};
            if (i < kLinkLanes)
                state[i] = multiply_add(digest[i % kDigestLanes], Lane::load(next.taken[i]), state[i]);
        }
    }
}

}  // namespace ccminer
