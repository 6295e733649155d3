// A word type made of several vectors.
#pragma once

#include "cpu/simd/vector.h"

namespace ccminer::simd {

/// The vectors' instructions alternate, so each hides the others' latency.
template <class V, int Count>
struct Interleaved {
    V part[Count];

    template <class Operation>
    CCM_SHARED static Interleaved each(const Operation& operation) {
        Interleaved result;
        CCM_UNROLL
        for (int i = 0; i < Count; ++i) result.part[i] = operation(i);
        return result;
    }

    CCM_SHARED friend Interleaved operator+(const Interleaved& a, const Interleaved& b) {
        return each([&](int i) { return a.part[i] + b.part[i]; });
    }
    CCM_SHARED friend Interleaved operator^(const Interleaved& a, const Interleaved& b) {
        return each([&](int i) { return a.part[i] ^ b.part[i]; });
    }
};

template <int Bits, class V, int Count>
CCM_SHARED Interleaved<V, Count> rotl32(Interleaved<V, Count> x) {
    return x.each([&](int i) { return rotate_left<Bits>(x.part[i]); });
}

}  // namespace ccminer::simd
