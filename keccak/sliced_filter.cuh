// The bit-sliced Keccak-256 nonce scan. A conventional round is 122 logic instructions and 58 shifts, all on
// the ALU; sliced (see sliced_lane.cuh), the shifts become shuffles on another pipe. Each group of threads
// hashes 32 consecutive nonces at once. They need no transposing: their low five bits are fixed patterns, and
// the other bits are the same in all 32.
//
// Four bits a thread need 46 shuffles a round for each hash and 160 registers; two bits need 52 and 110.
#pragma once

#include "keccak/filter.cuh"
#include "keccak/sliced_lane.cuh"

namespace ccminer {

/// What is the same for all nonces, in the block's shared memory. Each thread of a group has its own column.
template <int Bits>
struct SlicedTable {
    using Lane = SlicedLane<Bits>;

    Lane round_constant[kKeccakRounds][Lane::kThreads];
    /// Theta, rho and pi are linear, so the first round's are done here for nonces 0 to 31.
    Lane diffused[25][Lane::kThreads];

    /// Called by one whole warp.
    CCM_DEVICE void fill(const HeaderWords& header) {
        Lane state[25];
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) state[i] = Lane::spread(padded_header_lane(header, i));
        state[kNonceLane] = state[kNonceLane] ^ Lane::make([](int i) { return low_nonce_bit(i); });
        Lane moved[25];
        keccak_move_lanes<0, 25>(moved, state, KeccakColumns<Lane>(state));

        if (threadIdx.x >= Lane::kThreads) return;
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) diffused[i][threadIdx.x] = moved[i];
        for (int i = 0; i < kKeccakRounds; ++i)
            round_constant[i][threadIdx.x] = Lane::spread(keccak_constant(i));
    }

    /// Round constants have bits only at positions 2^j - 1, none of which is 2 modulo 4.
    CCM_DEVICE Lane constant_of(int round) const {
        const Lane constant = round_constant[round][threadIdx.x % Lane::kThreads];
        return Lane::make([&](int i) { return i == 2 ? 0 : constant.bit[i]; });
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

constexpr int kFirstMoved = 10;

/// Theta's second half, rho and pi for all lanes but the first, along pi's cycle.
template <int To = kFirstMoved, class Lane>
CCM_DEVICE void move_along_cycle(Lane (&to)[25], const Lane (&from)[25], const KeccakColumns<Lane>& columns) {
    keccak_move_lanes<To, To + 1>(to, from, columns);
    if constexpr (keccak_destination(To) != kFirstMoved)
        move_along_cycle<keccak_destination(To)>(to, from, columns);
}

/// keccak_round in another order. The compiler's schedule follows it, and of some thirty orders that were
/// measured on an H100 with CUDA 13.0, from 4.7 to 5.5 GH/s, this was the fastest.
template <int Bits>
CCM_DEVICE void sliced_round(SlicedLane<Bits> (&state)[25], SlicedLane<Bits> constant) {
    const KeccakColumns columns(state);
    SlicedLane<Bits> moved[25];
    keccak_move_lanes<0, 1>(moved, state, columns);
    move_along_cycle(moved, state, columns);
    keccak_chi<0, 25>(state, moved);
    state[0] = state[0] ^ constant;
}

/// The most significant 64 bits of the digests of nonces `first` (a multiple of 32) to `first` + 31.
template <int Bits>
CCM_DEVICE SlicedLane<Bits> sliced_top_lane(const SlicedTable<Bits>& table, std::uint32_t first) {
    using Lane = SlicedLane<Bits>;
    const unsigned column = threadIdx.x % Lane::kThreads;
    const Lane nonce = Lane::spread(std::uint64_t{first} << 32);

    Lane moved[25];
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) moved[i] = table.diffused[i][column];
    add_diffused_nonce(moved, nonce, rotl64<1>(nonce));
    Lane state[25];
    keccak_chi<0, 25>(state, moved);
    state[0] = state[0] ^ table.constant_of(0);

    CCM_UNROLL_BY(2)
    for (int round = 1; round < kKeccakRounds - 1; ++round) sliced_round(state, table.constant_of(round));
    keccak_round(state, Lane{});  // the last constant does not reach the top lane
    return state[kTopDigestLane];
}

template <int Bits, int MostThreads>
__global__ void __launch_bounds__(MostThreads) keccak_sliced_filter(const FilterArgs args) {
    using Lane = SlicedLane<Bits>;
    constexpr unsigned kGroups = kLanes / Lane::kThreads;
    const ScanArgs& scan = args.scan;

    auto& table = *reinterpret_cast<SlicedTable<Bits>*>(block_shared());
    if (__any_sync(kAllLanes, threadIdx.x == 0)) table.fill(scan.header);
    __syncthreads();

    const Lane zero_bits = Lane::spread(args.zero_bits);
    const unsigned group = lane_index() / Lane::kThreads;
    const std::uint32_t skipped = scan.first_nonce % 32;
    // The loop's bounds are the block's, which lets the compiler see that the shuffles never diverge.
    CCM_UNROLL_BY(1)
    for (std::uint32_t offset = blockIdx.x * blockDim.x * kGroups; offset < skipped + scan.nonce_count;
         offset += thread_count() * kGroups) {
        const std::uint32_t first =
            scan.first_nonce - skipped + offset + (threadIdx.x - lane_index()) * kGroups;
        const Lane wrong = sliced_top_lane(table, first + 32 * group) & zero_bits;
        std::uint32_t misses = 0;
        CCM_UNROLL
        for (int i = 0; i < Bits; ++i) misses |= wrong.bit[i];

        CCM_UNROLL
        for (unsigned g = 0; g < kGroups; ++g) {
            const bool missed = (or_across_warp(g == group ? misses : 0) >> lane_index() & 1) != 0;
            const std::uint32_t nonce = first + 32 * g + lane_index();
            if (!missed && nonce - scan.first_nonce < scan.nonce_count) append(scan.found, nonce);
        }
    }
}

}  // namespace ccminer
