// The word type of the SIMD paths.
//
// `Isa` describes an instruction set. Each path defines its own in an unnamed namespace, so whatever is
// instantiated with it stays inside the file that was compiled for that instruction set.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "core/word.h"

namespace ccminer::simd {

static_assert(std::endian::native == std::endian::little, "messages are loaded as little-endian words");

/// Shuffles are cheap within a cell of 16 bytes and dear across cells, so all layouts are made of cells.
constexpr int kCellBytes = 16;

template <class InstructionSet, class ElementType = std::uint32_t, int Bytes = InstructionSet::kVectorBytes>
struct Vector {
    using Isa = InstructionSet;
    using Element = ElementType;
    using Raw [[gnu::vector_size(Bytes)]] = Element;
    template <class Other>
    using Of = Vector<Isa, Other, Bytes>;

    static constexpr int kLanes = Bytes / sizeof(Element);
    static constexpr int kCells = Bytes / kCellBytes;
    static constexpr int kCellLanes = kLanes / kCells;

    Raw raw;

    CCM_SHARED static Vector all(Element value) { return {Raw{} + value}; }

    CCM_SHARED static Vector lane_numbers() {
        Vector numbers{};
        CCM_UNROLL
        for (int i = 0; i < kLanes; ++i) numbers.raw[i] = i;
        return numbers;
    }

    template <class Other>
    [[nodiscard]] CCM_SHARED Of<Other> as() const {
        return {reinterpret_cast<typename Of<Other>::Raw>(raw)};
    }

    CCM_SHARED friend Vector operator+(Vector a, Vector b) { return {a.raw + b.raw}; }
    CCM_SHARED friend Vector operator^(Vector a, Vector b) { return {a.raw ^ b.raw}; }
    CCM_SHARED friend Vector operator&(Vector a, Vector b) { return {a.raw & b.raw}; }
    CCM_SHARED friend Vector operator~(Vector a) { return {~a.raw}; }
    CCM_SHARED friend Vector operator+(Vector a, Element b) { return {a.raw + b}; }
    CCM_SHARED friend Vector operator^(Vector a, Element b) { return {a.raw ^ b}; }
    CCM_SHARED friend Vector operator>>(Vector a, int bits) { return {a.raw >> bits}; }
};

template <class Order, class V, int... Lanes>
CCM_SHARED V shuffle(V a, V b, std::integer_sequence<int, Lanes...> /*lanes*/) {
#ifdef __clang__
    return {__builtin_shufflevector(a.raw, b.raw, Order::source(Lanes)...)};
#else
    return {__builtin_shuffle(a.raw, b.raw,
                              typename V::Raw{std::integral_constant<int, Order::source(Lanes)>::value...})};
#endif
}

/// Lane i of the result is lane Order::source(i) of `a` followed by `b`.
template <class Order, class V>
CCM_SHARED V shuffle(V a, V b) {
    return shuffle<Order>(a, b, std::make_integer_sequence<int, V::kLanes>{});
}

/// Within each group of `Group` lanes, a lane takes from the one `Steps` above it.
template <int Group, int Steps>
struct Turn {
    static constexpr int source(int lane) { return lane / Group * Group + (lane + Steps) % Group; }
};

/// Within each cell, alternates the lanes of the two vectors' lower or upper halves.
template <class V, int Half>
struct Zip {
    static constexpr int source(int lane) {
        constexpr int kCell = V::kCellLanes;
        return lane % 2 * V::kLanes + lane / kCell * kCell + Half * kCell / 2 + lane % kCell / 2;
    }
};

struct ReverseWordBytes {
    static constexpr int source(int byte) { return byte ^ 3; }
};

template <class Order, class V>
CCM_SHARED V shuffle_bytes(V x) {
    const auto bytes = x.template as<std::uint8_t>();
    return shuffle<Order>(bytes, bytes).template as<typename V::Element>();
}

/// The value, with its origin hidden, so that the optimiser cannot rewrite the expression around it.
template <class V>
CCM_SHARED V opaque(V x) {
#ifdef __x86_64__
    asm("" : "+v"(x.raw));
#endif
    return x;
}

/// Without a rotate instruction a rotation is two shifts and an OR, and shifts have the fewest pipes.
template <int Bits, class V>
CCM_SHARED V rotate_left(V x) {
    using Isa = typename V::Isa;
    constexpr int kSize = sizeof(typename V::Element);
    if constexpr (Isa::kHasRotate) {
        return {x.raw << Bits | x.raw >> (8 * kSize - Bits)};
    } else if constexpr (Bits % 8 == 0 && Isa::kHasByteShuffle) {
        return shuffle_bytes<Turn<kSize, kSize - Bits / 8>>(x);
    } else if constexpr (Bits == 16 && kSize == 4) {
        const auto halves = x.template as<std::uint16_t>();
        return shuffle<Turn<2, 1>>(halves, halves).template as<std::uint32_t>();
    } else if constexpr (Bits == 1) {
        return {(x + opaque(x)).raw | x.raw >> (8 * kSize - 1)};
    } else {
        return {x.raw << Bits | x.raw >> (8 * kSize - Bits)};
    }
}

template <int Bits, class Isa, int Bytes>
CCM_SHARED auto rotl32(Vector<Isa, std::uint32_t, Bytes> x) {
    return rotate_left<Bits>(x);
}

template <int Bits, class Isa, int Bytes>
CCM_SHARED auto rotl64(Vector<Isa, std::uint64_t, Bytes> x) {
    return rotate_left<Bits>(x);
}

template <class V>
CCM_SHARED V swap_word_bytes(V x) {
    if constexpr (V::Isa::kHasByteShuffle) {
        return shuffle_bytes<ReverseWordBytes>(x);
    } else {
        const auto halves = rotate_left<16>(x).template as<std::uint16_t>();
        return rotate_left<8>(halves).template as<std::uint32_t>();
    }
}

template <class V>
CCM_SHARED bool any_at_most(V x, std::uint32_t bound) {
    const auto flags = x.raw <= bound;
#ifdef __AVX512F__
    if constexpr (V::kCells == 4)
        return _mm512_cmple_epu32_mask(__m512i(x.raw), __m512i(V::all(bound).raw)) != 0;
#endif
#ifdef __AVX2__
    if constexpr (V::kCells == 2) return _mm256_movemask_epi8(__m256i(flags)) != 0;
#endif
    const auto pairs = reinterpret_cast<typename V::template Of<std::uint64_t>::Raw>(flags);
    std::uint64_t any = 0;
    CCM_UNROLL
    for (int i = 0; i < V::kLanes / 2; ++i) any |= pairs[i];
    return any != 0;
}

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

/// Cell c goes to `address(c)`, at any alignment.
template <class V, class Address>
CCM_SHARED void store_cells(V x, const Address& address) {
    static_for<0, V::kCells>([&](auto index) {
        constexpr int kCell = decltype(index)::value;
        const auto cell = cell_of<kCell>(x);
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
