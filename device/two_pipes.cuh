// From Volta on, a multiprocessor has two integer pipelines of equal speed. The ALU does logic, shifts and
// three-way sums. The multiply pipe (IMAD) only multiplies and adds. Hashes overload the ALU, so these
// helpers move some of its work to the multiply pipe.
#pragma once

#include "device/ptx.cuh"
#include "util/word.h"

namespace ccminer {

/// These factors lie in constant memory. The compiler cannot see their values there, so it cannot turn a
/// multiplication by one of them back into ALU work.
struct HiddenFactors {
    std::uint32_t one = 1;
    /// This must follow `one`. BLAKE loads the two together, and is 3% slower otherwise.
    std::uint32_t half_word = 1 << 16;
    std::uint32_t minus_one = ~0U;
};
static __constant__ HiddenFactors hidden_factors;
/// This has the opposite purpose: as a third term, it keeps a sum on the ALU (see add_three).
static __constant__ std::uint32_t hidden_zero;

/// The powers of two, hidden like HiddenFactors.
struct HiddenPowers {
    std::uint32_t of_two[32];

    constexpr HiddenPowers() : of_two() {
        for (int i = 0; i < 32; ++i) of_two[i] = 1U << i;
    }
};
static __constant__ HiddenPowers hidden_powers;

/// These two shift x by 1 to 31 bits, on the multiply pipe.
template <int Distance>
CCM_DEVICE std::uint32_t multiply_left(std::uint32_t x) {
    return x * hidden_powers.of_two[Distance];
}
template <int Distance>
CCM_DEVICE std::uint32_t multiply_right(std::uint32_t x) {
    return __umulhi(x, hidden_powers.of_two[32 - Distance]);
}

/// BLAKE's operations, like PlainOps in util/word.h, but with some of them on the multiply pipe. Every
/// addition of a message word runs there. So does the 16-bit rotation of step s, if bit s % 8 of `MovedSwaps`
/// is set; that trades one ALU instruction for two on the multiply pipe. Steps before `FirstStep` stay plain,
/// so that the compiler can fold their constants.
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
