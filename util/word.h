// The operations that the hashes' rounds are written in. A word type is an unsigned integer, a compiler
// vector of them, or a class with the same operators; a class overloads these where it has a better way.
#pragma once

#include <cstdint>

#include "util/portable.h"

namespace ccminer {

/// Rotates each 32-bit element left by 0 < Bits < 32.
template <int Bits, class Word>
CCM_SHARED Word rotl32(Word x) {
    return (x << Bits) | (x >> (32 - Bits));
}

/// rotl32 by whole bytes.
template <int Bytes, class Word>
CCM_SHARED Word rotl32_bytes(Word x) {
    return rotl32<8 * Bytes>(x);
}

#ifdef __CUDA_ARCH__
/// A byte permutation is as fast as a shift, and measured up to 1% better at an H100's power limit.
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

/// Keccak's chi.
template <class Word>
CCM_SHARED Word xor_and_not(Word a, Word b, Word c) {
    return a ^ (~b & c);
}

/// The operations of BLAKE that a device may move to another pipe. `Step` counts the uses of its function G,
/// so that a replacement can move just some of them.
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

/// A compile-time number as a value, for a lambda's argument.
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
