// Stepping from nonce to nonce without computing the start of each hash.
//
// A Keccak round is a linear part (theta, rho and pi) and then chi, which multiplies neighbouring bits. So
// changing one bit of the nonce always flips the same bits of the state that enters the first chi. That chi
// multiplies each nonce bit by only a few others, its partners. While those stay as they are, changing the
// bit also flips the same bits of the state that enters the second chi. A Gray code changes one bit at each
// step, so one XOR of the state then replaces the first round and most of the second.
#pragma once

#include "keccak/search.h"

namespace ccminer {

/// A whole state, as a value.
template <class Lane>
struct KeccakState {
    Lane lane[25];

    CCM_SHARED friend KeccakState operator^(KeccakState a, const KeccakState& b) {
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) a.lane[i] = a.lane[i] ^ b.lane[i];
        return a;
    }
};

/// Returns the nonce's state after the linear part of the first round.
template <class Lane>
CCM_SHARED KeccakState<Lane> before_first_chi(const KeccakSearch& search, Lane nonce) {
    Lane state[25];
    KeccakState<Lane> moved;
    absorb_nonce(state, search, nonce);
    keccak_linear_part(moved.lane, state);
    return moved;
}

/// Returns the nonce's state after the linear part of the second round.
template <class Lane>
CCM_SHARED KeccakState<Lane> before_second_chi(const KeccakSearch& search, Lane nonce) {
    Lane state[25];
    KeccakState<Lane> moved = before_first_chi(search, nonce);
    keccak_end_round(state, moved.lane, keccak_constant(0));
    keccak_linear_part(moved.lane, state);
    return moved;
}

CCM_SHARED constexpr std::uint32_t gray_code(std::uint32_t step) {
    return step ^ step >> 1;
}

/// The table with which a CPU steps through the lowest bits of a nonce. A card's tables are in
/// sliced_tables.h.
struct KeccakSteps {
    static constexpr unsigned kBits = 7;
    static constexpr unsigned kCount = 1 << kBits;

    /// For each step, the flips that are added because some of the changing bit's partners among those bits
    /// are one.
    KeccakState<std::uint64_t> partner_flips[kCount];
};

}  // namespace ccminer
