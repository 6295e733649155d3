// Moves between memory and vectors, a cell at a time.
#pragma once

#include <cstring>

#include "cpu/simd/vector.h"

namespace ccminer::simd {

/// Cell c comes from `address(c)`, at any alignment.
template <class V, class Address>
CCM_SHARED V load_cells(const Address& address) {
#ifdef __AVX2__
    const auto cell = [&](int c) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(address(c))); };
    if constexpr (V::kCells == 2) return {typename V::Raw(_mm256_set_m128i(cell(1), cell(0)))};
#endif
#ifdef __AVX512F__
    if constexpr (V::kCells == 4) {
        __m512i all = _mm512_maskz_broadcast_i32x4(0xffff, cell(0));
        all = _mm512_mask_broadcast_i32x4(all, 0x00f0, cell(1));
        all = _mm512_mask_broadcast_i32x4(all, 0x0f00, cell(2));
        return {typename V::Raw(_mm512_mask_broadcast_i32x4(all, 0xf000, cell(3)))};
    }
#endif
    V x;
    CCM_UNROLL
    for (int c = 0; c < V::kCells; ++c)
        std::memcpy(reinterpret_cast<char*>(&x) + c * kCellBytes, address(c), kCellBytes);
    return x;
}

template <int Cell, class V>
CCM_SHARED auto cell_of(V x) {
    if constexpr (V::kCells == 1) {
        return x.raw;
#ifdef __AVX512F__
    } else if constexpr (V::kCells == 4) {
        return _mm512_maskz_extracti32x4_epi32(0xf, __m512i(x.raw), Cell);
#endif
#ifdef __AVX2__
    } else if constexpr (V::kCells == 2) {
        return _mm256_extracti128_si256(__m256i(x.raw), Cell);
#endif
    } else {
        Vector<typename V::Isa, std::uint8_t, kCellBytes> cell;
        std::memcpy(&cell, reinterpret_cast<const char*>(&x) + Cell * kCellBytes, kCellBytes);
        return cell;
    }
}

/// Cell c goes to `address(c)`, at any alignment. With `PastCache` the addresses are aligned, and the
/// processor need not fetch the lines that it overwrites.
template <bool PastCache = false, class V, class Address>
CCM_SHARED void store_cells(V x, const Address& address) {
    static_for<0, V::kCells>([&](auto index) {
        constexpr int kCell = decltype(index)::value;
        const auto cell = cell_of<kCell>(x);
#ifdef __SSE2__
        if constexpr (PastCache)
            return _mm_stream_si128(reinterpret_cast<__m128i*>(address(kCell)), __m128i(cell));
#endif
        std::memcpy(address(kCell), &cell, kCellBytes);
    });
}

/// Transposes, in every cell, the square that V::kCellLanes vectors form.
template <class V>
CCM_SHARED void transpose_cells(V* x) {
    if constexpr (V::kCellLanes == 2) {
        const V low = shuffle<Zip<V, 0>>(x[0], x[1]);
        x[1] = shuffle<Zip<V, 1>>(x[0], x[1]);
        x[0] = low;
    } else {
        const V y[4] = {shuffle<Zip<V, 0>>(x[0], x[2]), shuffle<Zip<V, 1>>(x[0], x[2]),
                        shuffle<Zip<V, 0>>(x[1], x[3]), shuffle<Zip<V, 1>>(x[1], x[3])};
        x[0] = shuffle<Zip<V, 0>>(y[0], y[2]);
        x[1] = shuffle<Zip<V, 1>>(y[0], y[2]);
        x[2] = shuffle<Zip<V, 0>>(y[1], y[3]);
        x[3] = shuffle<Zip<V, 1>>(y[1], y[3]);
    }
}

/// Lane l of words[i] becomes element i of the array at `address(l)`. `Count` elements fill whole cells.
template <int Count, class V, class Address>
CCM_SHARED void load_lanes(V* words, const Address& address) {
    CCM_UNROLL
    for (int first = 0; first < Count; first += V::kCellLanes) {
        CCM_UNROLL
        for (int i = 0; i < V::kCellLanes; ++i) {
            words[first + i] = load_cells<V>([&](int cell) {
                return reinterpret_cast<const char*>(address(cell * V::kCellLanes + i)) +
                       first * sizeof(typename V::Element);
            });
        }
        transpose_cells(words + first);
    }
}

/// The inverse of load_lanes.
template <int Count, class V, class Address>
CCM_SHARED void store_lanes(const V* words, const Address& address) {
    CCM_UNROLL
    for (int first = 0; first < Count; first += V::kCellLanes) {
        V square[V::kCellLanes];
        CCM_UNROLL
        for (int i = 0; i < V::kCellLanes; ++i) square[i] = words[first + i];
        transpose_cells(square);
        CCM_UNROLL
        for (int i = 0; i < V::kCellLanes; ++i) {
            store_cells(square[i], [&](int cell) {
                return reinterpret_cast<char*>(address(cell * V::kCellLanes + i)) +
                       first * sizeof(typename V::Element);
            });
        }
    }
}

}  // namespace ccminer::simd
