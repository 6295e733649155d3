// BLAKE-256's compression function, with a zero salt, over a word type.
#pragma once

#include "sha256/rounds.h"
#include "util/word.h"

namespace ccminer {

/// Returns word i of the initial state, which is the same as SHA-256's.
CCM_SHARED constexpr std::uint32_t blake_initial(int i) {
    return sha256_initial(i);
}

/// Returns constant i. The constants are the leading digits of pi.
CCM_SHARED constexpr std::uint32_t blake_constant(int i) {
    constexpr std::uint32_t kWords[16] = {
        0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89,
        0x452821e6, 0x38d01377, 0xbe5466cf, 0x34e90c6c, 0xc0ac29b7, 0xc97c50dd, 0x3f84d5b5, 0xb5470917};
    return kWords[i];
}

/// Returns which message word a round takes at that position.
CCM_SHARED constexpr int blake_sigma(int round, int position) {
    constexpr int kSigma[10][16] = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
                                    {14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
                                    {11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
                                    {7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
                                    {9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
                                    {2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
                                    {12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
                                    {13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
                                    {6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
                                    {10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0}};
    return kSigma[round % 10][position];
}

/// Returns a message word XORed with the constant of the other word that the same G takes. The CPU's SIMD
/// filter overloads this for its own type of block.
template <int Own, int Partner, class Word>
CCM_SHARED Word blake_keyed_word(const Word (&block)[16]) {
    constexpr std::uint32_t kConstant = blake_constant(Partner);
    return block[Own] ^ kConstant;
}

/// Does the first or second half of the function G. A step is one G, and a round has eight steps: four
/// columns, then four diagonals.
template <int Step, int Half, class Ops = PlainOps, class Word, class Block>
CCM_SHARED void blake_half_step(Word (&v)[16], const Block& m) {
    constexpr int kSlant = Step % 8 / 4;
    constexpr int kOwn = blake_sigma(Step / 8, Step % 8 * 2 + Half);
    constexpr int kPartner = blake_sigma(Step / 8, Step % 8 * 2 + 1 - Half);
    constexpr int kRotation = Half == 0 ? 20 : 25;
    Word& a = v[Step % 4];
    Word& b = v[4 + (Step + kSlant) % 4];
    Word& c = v[8 + (Step + 2 * kSlant) % 4];
    Word& d = v[12 + (Step + 3 * kSlant) % 4];

    a = Ops::template add_message<Step>(a, blake_keyed_word<kOwn, kPartner>(m)) + b;
    d = Half == 0 ? Ops::template swap_halves<Step>(d ^ a) : rotl32<24>(d ^ a);
    c = c + d;
    b = rotl32<kRotation>(b ^ c);
}

/// Does steps `Step` to `End` - 1.
template <int Step, int End, class Ops = PlainOps, class Word, class Block>
CCM_SHARED void blake_steps(Word (&v)[16], const Block& m) {
    blake_half_step<Step, 0, Ops>(v, m);
    blake_half_step<Step, 1, Ops>(v, m);
    if constexpr (Step + 1 < End) blake_steps<Step + 1, End, Ops>(v, m);
}

/// Sets the working words for the first round. `bits` counts the message bits up to the end of the block, or
/// is 0 if the block holds only padding.
template <class Word>
CCM_SHARED void blake_start(Word (&v)[16], const Word (&state)[8], std::uint64_t bits) {
    CCM_UNROLL
    for (int i = 0; i < 8; ++i) {
        const auto counter = static_cast<std::uint32_t>(i < 4 ? 0 : i < 6 ? bits : bits >> 32);
        v[i] = state[i];
        v[8 + i] = Word{} ^ (blake_constant(i) ^ counter);
    }
}

/// Adds one block of big-endian words to the state.
template <int Rounds, class Ops = PlainOps, class Word>
CCM_SHARED void blake_compress(Word (&state)[8], const Word (&block)[16], std::uint64_t bits) {
    Word v[16];
    blake_start(v, state, bits);
    blake_steps<0, 8 * Rounds, Ops>(v, block);
    CCM_UNROLL
    for (int i = 0; i < 8; ++i) state[i] = xor3(state[i], v[i], v[8 + i]);
}

}  // namespace ccminer
