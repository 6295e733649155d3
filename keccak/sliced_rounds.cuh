// Keccak-256 of 32 consecutive nonces at once, bit-sliced (see sliced_lane.cuh) across a group of threads.
// The nonces need no transposing: their low five bits are fixed patterns, and the other bits are the same in
// all 32.
#pragma once

#include "device/two_pipes.cuh"
#include "keccak/filter.cuh"
#include "keccak/sliced_lane.cuh"

namespace ccminer {

/// What is the same for all nonces, in the block's shared memory. Each thread of a group has its own column.
template <int Bits>
struct SlicedTable {
    using Lane = SlicedLane<Bits>;

    /// Shifted so that the thread's bits come first.
    std::uint32_t round_constant[kKeccakRounds][Lane::kThreads];
    /// Theta, rho and pi are linear, so the first round's are done here for nonces 0 to 31.
    Lane diffused[25][Lane::kThreads];
    Lane zero_bits[Lane::kThreads];

    /// Called by one whole warp.
    CCM_DEVICE void fill(const FilterArgs& args) {
        Lane state[25];
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) state[i] = Lane::spread(padded_header_lane(args.scan.header, i));
        state[kNonceLane] = state[kNonceLane] ^ Lane::make([](int i) { return low_nonce_bit(i); });
        Lane moved[25];
        keccak_move_lanes<0, 25>(moved, state, KeccakColumns<Lane>(state));

        if (threadIdx.x >= Lane::kThreads) return;
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) diffused[i][threadIdx.x] = moved[i];
        for (int i = 0; i < kKeccakRounds; ++i)
            round_constant[i][threadIdx.x] =
                static_cast<std::uint32_t>(keccak_constant(i) >> Lane::first_position());
        zero_bits[threadIdx.x] = Lane::spread(args.zero_bits);
    }

    CCM_DEVICE const std::uint32_t& constant_of(int round) const {
        return round_constant[round][Lane::column()];
    }

private:
    /// Bit z of the numbers 0 to 31 is 0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00 or 0xffff0000.
    CCM_DEVICE static std::uint32_t low_nonce_bit(int i) {
        const unsigned z = Lane::first_position() + i - 32;
        return z < 5 ? ~0U / ((1U << (1U << z)) + 1) << (1U << z) : 0;
    }
};

/// Adds what theta, rho and pi make of a state that is zero but for its nonce lane.
template <int To = 0, class Lane>
CCM_DEVICE void add_diffused_nonce(Lane (&moved)[25], const Lane& nonce, const Lane& turned) {
    constexpr int kSource = keccak_source(To);
    if constexpr (kSource == kNonceLane || (kSource + 4) % 5 == kNonceLane % 5) {
        moved[To] = moved[To] ^ keccak_rho<kSource>(nonce);
    } else if constexpr ((kSource + 1) % 5 == kNonceLane % 5) {
        moved[To] = moved[To] ^ keccak_rho<kSource>(turned);
    }
    if constexpr (To < 24) add_diffused_nonce<To + 1>(moved, nonce, turned);
}

/// Chi, and iota on the multiply pipe. A constant has bits only at positions 2^j - 1, and none of those is 2
/// modulo 4.
template <int Bits>
CCM_DEVICE void end_sliced_round(SlicedLane<Bits> (&state)[25], const SlicedLane<Bits> (&moved)[25],
                                 std::uint32_t constant) {
    keccak_chi<0, 25>(state, moved);
    CCM_UNROLL
    for (int i = 0; i < Bits; ++i) {
        if (i != 2) invert_if(constant, 1U << i, state[0].bit[i], hidden_factors.minus_one);
    }
}

/// The state after the first round, for nonces `first` (a multiple of 32) to `first` + 31.
template <int Bits>
CCM_DEVICE void first_sliced_round(SlicedLane<Bits> (&state)[25], const SlicedTable<Bits>& table,
                                   std::uint32_t first) {
    using Lane = SlicedLane<Bits>;
    const Lane nonce = Lane::spread(std::uint64_t{first} << 32);
    Lane moved[25];
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) moved[i] = table.diffused[i][Lane::column()];
    add_diffused_nonce(moved, nonce, rotl64<1>(nonce));
    end_sliced_round(state, moved, table.constant_of(0));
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

/// Runs the rounds from `First` on, `Unrolled` at a time. Bit h of the result is set if hash h has a one,
/// among this thread's bits, where the target has its leading zeros.
template <int First, int Unrolled, int Bits>
CCM_DEVICE std::uint32_t sliced_misses(SlicedLane<Bits> (&state)[25], const SlicedTable<Bits>& table) {
    using Lane = SlicedLane<Bits>;
    const std::uint32_t* constants = pin_shared(&table.constant_of(0));
    CCM_UNROLL_BY(Unrolled)
    for (int round = First; round < kKeccakRounds - 1; ++round) {
        Lane moved[25];
        begin_sliced_round(moved, state);
        end_sliced_round(state, moved, constants[round * Lane::kThreads]);
    }
    keccak_round(state, Lane{});  // the last constant does not reach the top lane

    const Lane wrong = state[kTopDigestLane] & table.zero_bits[Lane::column()];
    std::uint32_t misses = 0;
    CCM_UNROLL
    for (int i = 0; i < Bits; ++i) misses |= wrong.bit[i];
    return misses;
}

/// Lists the hashes that no thread of their group has missed. `first` is the group's first nonce.
template <int Bits>
CCM_DEVICE void append_sliced(const ScanArgs& scan, std::uint32_t first, std::uint32_t misses) {
    using Lane = SlicedLane<Bits>;
    CCM_UNROLL
    for (unsigned distance = 1; distance < Lane::kThreads; distance *= 2)
        misses |= __shfl_xor_sync(kAllLanes, misses, static_cast<int>(distance));
    if (misses == ~0U) return;
    for (unsigned hash = Lane::column(); hash < 32; hash += Lane::kThreads) {
        const std::uint32_t nonce = first + hash;
        if ((misses >> hash & 1) == 0 && nonce - scan.first_nonce < scan.nonce_count)
            append(scan.found, nonce);
    }
}

}  // namespace ccminer
