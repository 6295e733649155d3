// From Volta on, a multiprocessor has two integer pipes of equal speed. The ALU does logic, shifts and
// three-way sums; the other only multiplies and adds. Hashes overload the first, so work is moved to the
// second.
#pragma once

#include "device/ptx.cuh"
#include "util/word.h"

namespace ccminer {

/// Factors in constant memory, where the compiler cannot see them and turn a multiply back into ALU work.
struct HiddenFactors {
    std::uint32_t one = 1;
    std::uint32_t half_word =
        1 << 16;  ///< next to `one`: BLAKE loads the two together, and is 3% slower if not
    std::uint32_t minus_one = ~0U;
};
static __constant__ HiddenFactors hidden_factors;
/// For the opposite purpose: as a third term, it keeps a sum on the ALU (see add_three).
static __constant__ std::uint32_t hidden_zero;

/// More factors, hidden for the same reason.
struct HiddenPowers {
    std::uint32_t of_two[32];

    constexpr HiddenPowers() : of_two() {
        for (int i = 0; i < 32; ++i) of_two[i] = 1U << i;
    }
};
static __constant__ HiddenPowers hidden_powers;

/// Shifts by 1 to 31 bits, on the multiply pipe.
template <int Distance>
CCM_DEVICE std::uint32_t multiply_left(std::uint32_t x) {
    return x * hidden_powers.of_two[Distance];
}
template <int Distance>
CCM_DEVICE std::uint32_t multiply_right(std::uint32_t x) {
    return __umulhi(x, hidden_powers.of_two[32 - Distance]);
}

/// PlainOps with every message addition on the multiply pipe, which splits the three-way sums, and with the
/// 16-bit rotation there in those steps whose bit (modulo 8) is set in `MovedSwaps`. That trades one ALU
/// instruction for two others. Steps before `FirstStep` stay plain, so that the compiler can fold constants.
template <unsigned MovedSwaps, int FirstStep = 0>
struct TwoPipeOps {
    template <int Step>
    CCM_DEVICE static std::uint32_t add_message(std::uint32_t sum, std::uint32_t message) {
        return Step < FirstStep ? sum + message : multiply_add(sum, hidden_factors.one, message);
    }

    template <int Step>
    CCM_DEVICE static std::uint32_t swap_halves(std::uint32_t x) {
        constexpr bool kMoved = Step >= FirstStep && (MovedSwaps >> Step % 8 & 1) != 0;
        return kMoved ? add_high_half(x, x * hidden_factors.half_word) : rotl32<16>(x);
    }
};

}  // namespace ccminer
