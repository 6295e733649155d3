// SHA-256's compression function (FIPS 180-4, 6.2.2) over a word type.
#pragma once

#include "util/word.h"

namespace ccminer {

CCM_SHARED constexpr std::uint32_t sha256_initial(int i) {
    constexpr std::uint32_t kWords[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                         0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
    return kWords[i];
}

CCM_SHARED constexpr std::uint32_t sha256_constant(int round) {
    constexpr std::uint32_t kWords[64] = {
        0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
        0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
        0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
        0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
        0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
        0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
        0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
        0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};
    return kWords[round];
}

/// Does the rounds from `Round` to the last. The working variables stay in place in `v`, and the names a to h
/// move over them. `w` holds the last 16 words of the message schedule.
template <int Round = 0, class Word>
CCM_SHARED void sha256_rounds(Word (&v)[8], Word (&w)[16]) {
    constexpr int kA = 64 - Round;
    constexpr std::uint32_t kConstant = sha256_constant(Round);
    Word& message = w[Round % 16];
    if constexpr (Round >= 16) {
        const Word early = w[(Round - 15) % 16];
        const Word late = w[(Round - 2) % 16];
        message = message + xor3(rotl32<25>(early), rotl32<14>(early), early >> 3) + w[(Round - 7) % 16] +
                  xor3(rotl32<15>(late), rotl32<13>(late), late >> 10);
    }
    const Word a = v[kA % 8], b = v[(kA + 1) % 8], c = v[(kA + 2) % 8];
    const Word e = v[(kA + 4) % 8], f = v[(kA + 5) % 8], g = v[(kA + 6) % 8];
    Word& d = v[(kA + 3) % 8];
    Word& h = v[(kA + 7) % 8];
    h = h + message + kConstant + (g ^ (e & (f ^ g))) + xor3(rotl32<26>(e), rotl32<21>(e), rotl32<7>(e));
    d = d + h;
    h = h + (b ^ ((a ^ b) & (b ^ c))) + xor3(rotl32<30>(a), rotl32<19>(a), rotl32<10>(a));
    if constexpr (Round < 63) sha256_rounds<Round + 1>(v, w);
}

/// Adds one block of 16 big-endian words to the state.
template <class Word>
CCM_SHARED void sha256_compress(Word (&state)[8], const Word* block) {
    Word v[8];
    Word w[16];
    CCM_UNROLL
    for (int i = 0; i < 8; ++i) v[i] = state[i];
    CCM_UNROLL
    for (int i = 0; i < 16; ++i) w[i] = block[i];
    sha256_rounds(v, w);
    CCM_UNROLL
    for (int i = 0; i < 8; ++i) state[i] = state[i] + v[i];
}

}  // namespace ccminer
