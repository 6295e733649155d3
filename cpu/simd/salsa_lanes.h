// Salsa20/8 for AVX2, with a hash in each of a vector's eight lanes.
//
// A round has four chains of dependent instructions, one for each quarter round. They keep only about three
// of the processor's four vector pipes busy, so the rounds call back between their steps, and whatever the
// caller does there in small portions costs almost nothing. All of this depends on the order of the
// instructions and on which words are in registers, so the code leaves the compiler no choice in either.
#pragma once

#include "cpu/simd/vector.h"
#include "salsa/rounds.h"

namespace ccminer::simd {

/// Makes the compiler finish its stores and forget what it has loaded. Left to itself, it tries to hold too
/// many words in the 16 registers, and spills those that the next instructions are waiting for.
CCM_SHARED void keep_in_memory() {
    asm volatile("" : : : "memory");
}

/// Makes the compiler compute the value at this point. It would otherwise finish one quarter round before it
/// starts the next, and the processor does not look far enough ahead to overlap them.
template <class V>
CCM_SHARED V computed_here(V x) {
    asm volatile("" : "+x"(x.raw));
    return x;
}

constexpr int kDoubleRounds = kCoreRounds / 2;
/// A step updates one word in each quarter round.
constexpr int kStepsPerDoubleRound = 8;

/// The 16 words do not fit in the registers together with the intermediate values. A quarter round's first
/// and third words each wait long between their last use in a sum and their next update, so they are parked
/// in memory meanwhile. Words 1 and 12 are parked too, which frees the registers that the caller's work
/// needs.
CCM_SHARED constexpr bool is_parked(int word) {
    return (word / 4 + word) % 2 == 0 || word == 1 || word == 12;
}

/// Does one step of a double round. A parked word is read from `earlier`, and written to both `x` and
/// `parked`.
template <class V>
CCM_SHARED void salsa_step(int step, V (&x)[16], const V* earlier, V* parked) {
    constexpr int kRotations[] = {7, 9, 13, 18};
    const int bits = kRotations[step % 4];
    CCM_UNROLL
    for (int quarter = 0; quarter < 4; ++quarter) {
        const int round = step / 4;
        const int word = SalsaCore::word(round, quarter, (step + 1) % 4);
        const V sum =
            x[SalsaCore::word(round, quarter, step % 4)] + x[SalsaCore::word(round, quarter, (step + 3) % 4)];
        // With an XOR for each shift in place of an OR of both, one of the shifts may come a cycle late.
        const V partial = opaque((is_parked(word) ? earlier[word] : x[word]) ^ sum << bits);
        x[word] = computed_here(partial ^ sum >> (32 - bits));
        if (is_parked(word)) {
            parked[word] = x[word];
            keep_in_memory();
        }
    }
}

/// Runs the eight rounds on `x`, which must be a copy of `input`. Afterwards `x` has the result, and `parked`
/// has its parked words too. Before each step it calls `meanwhile(double_round, step)`.
template <class V, class Meanwhile>
CCM_SHARED void salsa_rounds(V (&x)[16], const V* input, V* parked, const Meanwhile& meanwhile) {
    const V* earlier = input;
#pragma GCC unroll 1
    for (int double_round = 0; double_round < kDoubleRounds; ++double_round) {
        CCM_UNROLL
        for (int step = 0; step < kStepsPerDoubleRound; ++step) {
            meanwhile(double_round, step);
            keep_in_memory();
            salsa_step(step, x, step < 4 ? earlier : parked, parked);
        }
        earlier = parked;
    }
    // Only the third word of each quarter round has left its register by now.
    CCM_UNROLL
    for (int quarter = 0; quarter < 4; ++quarter) {
        const int word = SalsaCore::word(1, quarter, 2);
        x[word] = parked[word];
    }
}

}  // namespace ccminer::simd
