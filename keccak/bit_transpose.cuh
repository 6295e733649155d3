// Transposes squares of bits within one thread's registers, which turns words into bit slices and back.
#pragma once

#include "device/two_pipes.cuh"

namespace ccminer {

/// Divides both words into fields of 2 * Width bits, and swaps the upper half of each field in `a` with the
/// lower half of that field in `b`. Whole bytes move by a byte permutation. Narrower fields need shifts,
/// which run on the multiply pipe.
template <int Width>
CCM_DEVICE void swap_half_fields(std::uint32_t& a, std::uint32_t& b) {
    const std::uint32_t old_a = a;
    if constexpr (Width >= 8) {
        a = __byte_perm(old_a, b, Width == 16 ? 0x5410 : 0x6240);
        b = __byte_perm(old_a, b, Width == 16 ? 0x7632 : 0x7351);
    } else {
        constexpr std::uint32_t kLowerHalves = ~0U / ((1U << Width) + 1);
        a = lop3_select(kLowerHalves, old_a, multiply_left<Width>(b));
        b = lop3_select(kLowerHalves, multiply_right<Width>(old_a), b);
    }
}

/// Transposes a square matrix of `Size` words and `Size` bits: bit i of word j is swapped with bit j of word
/// i. If `Size` is 16, the words' upper halves are a second matrix, which is transposed too.
template <int Size, int Width = Size / 2>
CCM_DEVICE void transpose_bits(std::uint32_t (&words)[Size]) {
    CCM_UNROLL
    for (int i = 0; i < Size; ++i) {
        if ((i & Width) == 0) swap_half_fields<Width>(words[i], words[i + Width]);
    }
    if constexpr (Width > 1) transpose_bits<Size, Width / 2>(words);
}

}  // namespace ccminer
