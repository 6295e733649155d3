// The operations in which the hashes' rounds are written. They are templates over a word type, which is an
// unsigned integer, a compiler vector of such integers, or a class with the same operators. A class may
// overload an operation if it has a faster way to do it.
#pragma once

#include <cstdint>

#include "util/portable.h"

namespace ccminer {

/// Rotates each 32-bit element left by 0 < Bits < 32.
template <int Bits, class Word>
CCM_SHARED Word rotl32(Word x) {
    return (x << Bits) | (x >> (32 - Bits));
}

/// Rotates each 32-bit element left by a whole number of bytes.
template <int Bytes, class Word>
CCM_SHARED Word rotl32_bytes(Word x) {
    return rotl32<8 * Bytes>(x);
}

#ifdef __CUDA_ARCH__
/// On the GPU this is a byte permutation. It is as fast as a shift, and was measured to be up to 1% faster
/// when an H100 runs at its power limit.
template <int Bytes>
CCM_SHARED std::uint32_t rotl32_bytes(std::uint32_t x) {
    return __byte_perm(x, 0, 0x32103210 >> (16 - 4 * Bytes) & 0xffff);
}
#endif

/// Rotates each 64-bit element left by 0 < Bits < 64.
template <int Bits, class Word>
CCM_SHARED Word rotl64(Word x) {
    return (x << Bits) | (x >> (64 - Bits));
}

template <class Word>
CCM_SHARED Word xor3(Word a, Word b, Word c) {
    return a ^ b ^ c;
}

/// Computes one word of Keccak's chi step.
template <class Word>
CCM_SHARED Word xor_and_not(Word a, Word b, Word c) {
    return a ^ (~b & c);
}

/// Two operations of BLAKE's function G, in their plain form. A GPU kernel may substitute its own, which run
/// on a less busy execution unit. `Step` numbers the calls of G, so that it can do so for only some calls.
struct PlainOps {
    template <int Step, class Word>
    CCM_SHARED static Word add_message(Word sum, Word message) {
        return sum + message;
    }
    template <int Step, class Word>
    CCM_SHARED static Word swap_halves(Word x) {
        return rotl32<16>(x);
    }
};

CCM_SHARED constexpr std::uint32_t swap_bytes(std::uint32_t x) {
    return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}

/// Carries a compile-time number in its type, so that a lambda can take the number as an argument.
template <int N>
struct Index {
    static constexpr int value = N;
};

/// Calls body(Index<First>{}) to body(Index<End - 1>{}): a loop whose counter can be a template argument.
template <int First, int End, class Body>
CCM_SHARED void static_for(const Body& body) {
    if constexpr (First < End) {
        body(Index<First>{});
        static_for<First + 1, End>(body);
    }
}

}  // namespace ccminer
