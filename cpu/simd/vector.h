// The word type of the SIMD paths.
//
// `Isa` describes an instruction set. Each path defines its own in an unnamed namespace, so whatever is
// instantiated with it stays inside the file that was compiled for that instruction set.
#pragma once

#include <bit>
#include <cstddef>
#include <utility>

#ifdef __AVX2__
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

#include "util/word.h"

/// On x86, GCC orders instructions only after it has allocated the registers. This makes it do so before too,
/// which pays in a function whose words nearly fit in them.
#if defined(__x86_64__) && !defined(__clang__)
#define CCM_SCHEDULED [[gnu::optimize("schedule-insns", "sched-pressure")]]
#else
#define CCM_SCHEDULED
#endif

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
    CCM_SHARED friend Vector operator|(Vector a, Vector b) { return {a.raw | b.raw}; }
    CCM_SHARED friend Vector operator~(Vector a) { return {~a.raw}; }
    CCM_SHARED friend Vector operator+(Vector a, Element b) { return {a.raw + b}; }
    CCM_SHARED friend Vector operator^(Vector a, Element b) { return {a.raw ^ b}; }
    CCM_SHARED friend Vector operator&(Vector a, Element b) { return {a.raw & b}; }
    CCM_SHARED friend Vector operator<<(Vector a, int bits) { return {a.raw << bits}; }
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

/// Keccak's last two terms are common to a whole column, so they go together first.
template <class Isa, int Bytes>
CCM_SHARED auto xor3(Vector<Isa, std::uint64_t, Bytes> a, Vector<Isa, std::uint64_t, Bytes> b,
                     Vector<Isa, std::uint64_t, Bytes> c) {
#ifdef __AVX512F__
    if constexpr (Bytes == 64)
        return decltype(a){
            decltype(a.raw)(_mm512_ternarylogic_epi64(__m512i(a.raw), __m512i(b.raw), __m512i(c.raw), 0x96))};
#endif
    return a ^ (b ^ c);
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

}  // namespace ccminer::simd
