// Keccak-f[1600] (FIPS 202, section 3) over a lane type. Lane (x, y) is element x + 5 y.
#pragma once

#include "core/word.h"

namespace ccminer {

constexpr int kKeccakRounds = 24;

struct KeccakConstants {
    std::uint64_t of_round[kKeccakRounds];
};

/// Bit 2^j - 1 of each round's constant comes from a linear feedback shift register.
constexpr KeccakConstants make_keccak_constants() {
    KeccakConstants constants{};
    unsigned shift_register = 1;
    for (std::uint64_t& constant : constants.of_round) {
        for (int j = 0; j < 7; ++j) {
            constant |= std::uint64_t{shift_register & 1} << ((1 << j) - 1);
            shift_register = (shift_register << 1) ^ ((shift_register & 0x80) != 0 ? 0x171 : 0);
        }
    }
    return constants;
}

inline constexpr KeccakConstants kKeccakConstants = make_keccak_constants();
#ifdef __CUDACC__
static __constant__ const KeccakConstants kKeccakConstantsOnDevice = make_keccak_constants();
#endif

CCM_SHARED std::uint64_t keccak_constant(int round) {
#ifdef __CUDA_ARCH__
    return kKeccakConstantsOnDevice.of_round[round];
#else
    return kKeccakConstants.of_round[round];
#endif
}

/// Theta's second half, rho and pi, along the cycle in which pi moves the 24 lanes other than (0, 0).
template <int Step = 0, int X = 1, int Y = 0, class Lane>
CCM_SHARED void keccak_move_lanes(Lane (&to)[25], const Lane (&from)[25], const Lane (&parity)[5],
                                  const Lane (&turned)[5]) {
    constexpr int kNextY = (2 * X + 3 * Y) % 5;
    constexpr int kOffset = (Step + 1) * (Step + 2) / 2 % 64;
    to[Y + 5 * kNextY] = rotl64<kOffset>(xor3(from[X + 5 * Y], parity[(X + 4) % 5], turned[(X + 1) % 5]));
    if constexpr (Step < 23) keccak_move_lanes<Step + 1, Y, kNextY>(to, from, parity, turned);
}

/// Theta, rho and pi: the linear part of a round.
template <class Lane>
CCM_SHARED void keccak_diffuse(Lane (&to)[25], const Lane (&from)[25]) {
    Lane parity[5];
    Lane turned[5];
    CCM_UNROLL
    for (int x = 0; x < 5; ++x) {
        parity[x] = xor3(xor3(from[x], from[x + 5], from[x + 10]), from[x + 15], from[x + 20]);
        turned[x] = rotl64<1>(parity[x]);
    }
    to[0] = xor3(from[0], parity[4], turned[1]);
    keccak_move_lanes(to, from, parity, turned);
}

template <class Lane>
CCM_SHARED void keccak_chi(Lane (&to)[25], const Lane (&from)[25]) {
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) {
        const int row = i / 5 * 5;
        to[i] = from[i] ^ (~from[row + (i + 1) % 5] & from[row + (i + 2) % 5]);
    }
}

/// `constant` is the round's, in any form that a lane can be XORed with.
template <class Lane, class Constant>
CCM_SHARED void keccak_round(Lane (&state)[25], Constant constant) {
    Lane moved[25];
    keccak_diffuse(moved, state);
    keccak_chi(state, moved);
    state[0] = state[0] ^ constant;
}

/// The first and last rounds stand outside the loop, so that the compiler can fold the lanes it knows to be
/// zero and drop those that nobody reads.
template <class Lane>
CCM_SHARED void keccak_permute(Lane (&state)[25]) {
    keccak_round(state, keccak_constant(0));
#ifdef __CUDA_ARCH__
#pragma unroll 2
#endif
    for (int round = 1; round < kKeccakRounds - 1; ++round) keccak_round(state, keccak_constant(round));
    keccak_round(state, keccak_constant(kKeccakRounds - 1));
}

}  // namespace ccminer
