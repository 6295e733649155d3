// The cores of scrypt (Salsa20/8) and scrypt-jane (ChaCha20/8), and BlockMix with r = 1, over a word type.
#pragma once

#include "util/word.h"

namespace ccminer {

struct SalsaCore {
    /// Returns which of the 16 words is argument `slot` of a quarter round. Even rounds work on columns, and
    /// odd ones on rows.
    CCM_SHARED static constexpr int word(int round, int quarter, int slot) {
        return round % 2 == 0 ? (5 * quarter + 4 * slot) % 16 : 4 * quarter + (quarter + slot) % 4;
    }

    template <class Word>
    CCM_SHARED static void quarter_round(Word& a, Word& b, Word& c, Word& d) {
        b = b ^ rotl32<7>(a + d);
        c = c ^ rotl32<9>(b + a);
        d = d ^ rotl32<13>(c + b);
        a = a ^ rotl32<18>(d + c);
    }
};

struct ChaChaCore {
    /// This is like SalsaCore::word, but odd rounds work on diagonals.
    CCM_SHARED static constexpr int word(int round, int quarter, int slot) {
        return 4 * slot + (quarter + round % 2 * slot) % 4;
    }

    template <class Word>
    CCM_SHARED static void quarter_round(Word& a, Word& b, Word& c, Word& d) {
        a = a + b;
        d = rotl32_bytes<2>(d ^ a);
        c = c + d;
        b = rotl32<12>(b ^ c);
        a = a + b;
        d = rotl32_bytes<1>(d ^ a);
        c = c + d;
        b = rotl32<7>(b ^ c);
    }
};

constexpr int kCoreRounds = 8;

/// Word 16 of X, modulo N, is the number of the next row that ROMix reads.
constexpr int kIndexWord = 16;

template <class Core, int Round, int Quarter = 0, class Word>
CCM_SHARED void core_round(Word (&x)[16]) {
    Core::quarter_round(x[Core::word(Round, Quarter, 0)], x[Core::word(Round, Quarter, 1)],
                        x[Core::word(Round, Quarter, 2)], x[Core::word(Round, Quarter, 3)]);
    if constexpr (Quarter < 3) core_round<Core, Round, Quarter + 1>(x);
}

template <class Core, int Round = 0, class Word>
CCM_SHARED void core_rounds(Word (&x)[16]) {
    core_round<Core, Round>(x);
    if constexpr (Round + 1 < kCoreRounds) core_rounds<Core, Round + 1>(x);
}

/// Does half of a BlockMix: it sets `half` to core(half ^ other). Each has 16 words.
template <class Core, class Word>
CCM_SHARED void mix_half(Word* half, const Word* other) {
    Word x[16];
    CCM_UNROLL
    for (int i = 0; i < 16; ++i) x[i] = half[i] = half[i] ^ other[i];
    core_rounds<Core>(x);
    CCM_UNROLL
    for (int i = 0; i < 16; ++i) half[i] = half[i] + x[i];
}

template <class Core, class Word>
CCM_SHARED void block_mix(Word (&row)[32]) {
    mix_half<Core>(row, row + 16);
    mix_half<Core>(row + 16, row);
}

}  // namespace ccminer
