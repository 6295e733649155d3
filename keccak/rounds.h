// Keccak-f[1600] (FIPS 202, section 3). A lane is one of the state's 25 words of 64 bits, and lane (x, y) is
// element x + 5 y. The type `Lane` may be an integer, a SIMD vector or a bit-sliced lane.
#pragma once

#include "util/word.h"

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

/// Returns the lane that pi moves to position `lane`.
CCM_SHARED constexpr int keccak_source(int lane) {
    return (lane % 5 + 3 * (lane / 5)) % 5 + 5 * (lane % 5);
}

/// Returns the position to which pi moves `lane`.
CCM_SHARED constexpr int keccak_destination(int lane) {
    return lane / 5 + 5 * ((2 * (lane % 5) + 3 * (lane / 5)) % 5);
}

/// Returns the distance by which rho rotates a lane. Pi moves 24 of the lanes in one cycle, and the distance
/// is the triangular number of the lane's position in that cycle.
CCM_SHARED constexpr int keccak_rotation(int lane) {
    for (int step = 1, at = 1; step <= 24; ++step) {
        if (at == lane) return step * (step + 1) / 2 % 64;
        at = keccak_destination(at);
    }
    return 0;
}

/// The usual way to rotate a lane. The bit-sliced kernels may use LoadedRotation instead.
struct PlainRotation {
    template <int Distance, class Lane>
    [[nodiscard]] CCM_SHARED Lane left(Lane lane) const {
        return rotl64<Distance>(lane);
    }
};

/// The first half of theta: the parity of each column, and that parity rotated by one bit.
template <class Lane>
struct KeccakColumns {
    Lane parity[5];
    Lane rotated[5];

    template <class Rotation = PlainRotation>
    CCM_SHARED explicit KeccakColumns(const Lane (&from)[25], const Rotation& rotation = {}) {
        CCM_UNROLL
        for (int x = 0; x < 5; ++x) {
            parity[x] = xor3(xor3(from[x], from[x + 5], from[x + 10]), from[x + 15], from[x + 20]);
            rotated[x] = rotation.template left<1>(parity[x]);
        }
    }
};

/// Does the second half of theta, and rho and pi, for the result's lanes `First` to `End` - 1.
template <int First, int End, class Lane, class Rotation = PlainRotation>
CCM_SHARED void keccak_move_lanes(Lane (&to)[25], const Lane (&from)[25], const KeccakColumns<Lane>& columns,
                                  const Rotation& rotation = {}) {
    constexpr int kSource = keccak_source(First);
    to[First] = xor3(from[kSource], columns.parity[(kSource + 4) % 5], columns.rotated[(kSource + 1) % 5]);
    if constexpr (kSource != 0) to[First] = rotation.template left<keccak_rotation(kSource)>(to[First]);
    if constexpr (First + 1 < End) keccak_move_lanes<First + 1, End>(to, from, columns, rotation);
}

template <int First, int End, class Lane>
CCM_SHARED void keccak_chi(Lane (&to)[25], const Lane (&from)[25]) {
    CCM_UNROLL
    for (int i = First; i < End; ++i) {
        const int row = i / 5 * 5;
        to[i] = xor_and_not(from[i], from[row + (i + 1) % 5], from[row + (i + 2) % 5]);
    }
}

/// Does theta, rho and pi.
template <class Lane>
CCM_SHARED void keccak_linear_part(Lane (&moved)[25], const Lane (&state)[25]) {
    keccak_move_lanes<0, 25>(moved, state, KeccakColumns<Lane>(state));
}

/// Does chi and iota. `constant` is the round constant, in any form that a lane can be XORed with.
template <class Lane, class Constant>
CCM_SHARED void keccak_end_round(Lane (&state)[25], const Lane (&moved)[25], Constant constant) {
    keccak_chi<0, 25>(state, moved);
    state[0] = state[0] ^ constant;
}

/// Does a round up to chi, one plane of five lanes at a time. That order spares a processor with 16 registers
/// many spills.
template <int First = 0, class Lane>
CCM_SHARED void keccak_planes(Lane (&to)[25], const Lane (&from)[25], const KeccakColumns<Lane>& columns) {
    Lane moved[25];
    keccak_move_lanes<First, First + 5>(moved, from, columns);
    keccak_chi<First, First + 5>(to, moved);
    if constexpr (First < 20) keccak_planes<First + 5>(to, from, columns);
}

template <class Lane, class Constant>
CCM_SHARED void keccak_round(Lane (&state)[25], Constant constant) {
    Lane next[25];
    keccak_planes(next, state, KeccakColumns<Lane>(state));
    state[0] = next[0] ^ constant;
    CCM_UNROLL
    for (int i = 1; i < 25; ++i) state[i] = next[i];
}

/// The first and last rounds stand outside the loop, so that the compiler can fold the lanes it knows to be
/// zero and drop those that nobody reads.
template <class Lane>
CCM_SHARED void keccak_permute(Lane (&state)[25]) {
    keccak_round(state, keccak_constant(0));
    CCM_UNROLL_BY(2)
    for (int round = 1; round < kKeccakRounds - 1; ++round) keccak_round(state, keccak_constant(round));
    keccak_round(state, keccak_constant(kKeccakRounds - 1));
}

}  // namespace ccminer
