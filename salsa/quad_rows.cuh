// A `Rows` class with four threads for each hash, which gives four times the warps when few scratchpads fit.
// For each half of the row, thread q holds the four arguments of quarter round q of the core's first round.
// Between rounds, three of the four move to other threads. A thread stores its words of each half as one
// piece of the scratchpad, so rows need no transposing.
#pragma once

#include "salsa/romix.cuh"

namespace ccminer {

/// One quarter round. A thread runs only one at a time, so its chain of dependent instructions sets the
/// speed, and this form keeps that chain short. `kLastSlot` is the argument that is written last.
///
/// `zero` is always 0. If the compiler cannot see that, the sums have three terms, which keeps them on the
/// ALU. Otherwise they go to the multiply pipe, whose results take longer to arrive.
template <class Core>
struct QuadQuarter;

template <>
struct QuadQuarter<SalsaCore> {
    static constexpr int kLastSlot = 0;

    CCM_DEVICE static void run(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c, std::uint32_t& d,
                               std::uint32_t zero) {
        b ^= rotl32<7>(add_three(a, d, zero));
        c ^= rotl32<9>(add_three(b, a, zero));
        d ^= rotl32<13>(add_three(c, b, zero));
        a ^= rotl32<18>(add_three(d, c, zero));
    }
};

template <>
struct QuadQuarter<ChaChaCore> {
    static constexpr int kLastSlot = 1;

    CCM_DEVICE static void run(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c, std::uint32_t& d,
                               std::uint32_t zero) {
        a = add_three(a, b, zero);
        xor_rotate_add<16>(d, a, c);
        xor_rotate_add<12>(b, c, a);
        xor_rotate_add<8>(d, a, c);
        b = rotl32<7>(b ^ c);
    }

private:
    /// One instruction can rotate and add, but the compiler uses it only if nothing else needs the rotated
    /// word. So the rotation is done twice. The second is written as a right shift, and nothing waits for its
    /// result.
    template <int Bits>
    CCM_DEVICE static void xor_rotate_add(std::uint32_t& word, std::uint32_t other, std::uint32_t& sum) {
        word ^= other;
        sum += rotl32<Bits>(word);
        word = __funnelshift_r(word, word, 32 - Bits);
    }
};

template <class Core, class Exchange, class Loads>
class QuadRows {
public:
    static constexpr unsigned kThreadsPerHash = 4;
    static constexpr unsigned kHashesPerWarp = kWarpSize / kThreadsPerHash;
    static constexpr unsigned kWords = kRowWords / kThreadsPerHash;
    static constexpr unsigned kSharedBytes = Exchange::kSharedBytes;

    CCM_DEVICE QuadRows(const Scratchpad& scratchpad, uint4* shared)
        : scratchpad_(scratchpad),
          place_(scratchpad, warp_lane() / 4 * kRowPieces + warp_lane() % 4),
          exchange_(shared) {}

    CCM_DEVICE static unsigned word(unsigned i) {
        return i / 4 * 16 + Core::word(0, static_cast<int>(warp_lane() % 4), static_cast<int>(i % 4));
    }

    CCM_DEVICE void mix(std::uint32_t (&x)[kWords]) const {
        mix_half(x, x + 4);
        mix_half(x + 4, x);
    }

    /// Does the core's rounds `Begin` to `End` - 1 on this thread's four words.
    template <int Begin, int End>
    CCM_DEVICE void rounds(std::uint32_t (&v)[4], std::uint32_t zero = 0) const {
        QuadQuarter<Core>::run(v[0], v[1], v[2], v[3], zero);
        // The exchanges are in the order in which ChaCha's words are ready.
        const std::uint32_t a = next_argument<Begin, 0>(v);
        const std::uint32_t d = next_argument<Begin, 3>(v);
        const std::uint32_t c = next_argument<Begin, 2>(v);
        const std::uint32_t b = next_argument<Begin, 1>(v);
        copy_words(v, {a, b, c, d});
        if constexpr (Begin + 1 < End) rounds<Begin + 1, End>(v, zero);
    }

    CCM_DEVICE std::uint32_t index_word(const std::uint32_t (&x)[kWords]) const {
        return exchange_.template from<4>(x[4], 0);
    }

    CCM_DEVICE void store(std::uint32_t row, const std::uint32_t (&x)[kWords]) const {
        store_piece(place_.in_row(row), pack_piece(x));
        store_piece(place_.in_row(row) + 4, pack_piece(x + 4));
    }

    CCM_DEVICE static void finish_stores() {}

    CCM_DEVICE void load(std::uint32_t row, std::uint32_t (&x)[kWords]) const {
        unpack_piece(x, Loads::load(scratchpad_, place_.in_row(row)));
        unpack_piece(x + 4, Loads::load(scratchpad_, place_.in_row(row) + 4));
    }

protected:
    const Scratchpad& scratchpad_;
    RowPlace<kHashesPerWarp> place_;

private:
    /// Returns which word `thread` holds as argument `slot` in a round. The argument that is written last
    /// never leaves its thread, so the other three can be exchanged while it is computed.
    CCM_SHARED static constexpr int held_word(int round, int thread, int slot) {
        constexpr int kStays = QuadQuarter<Core>::kLastSlot;
        int quarter = 0;
        while (Core::word(round, quarter, kStays) != Core::word(0, thread, kStays)) ++quarter;
        return Core::word(round, quarter, slot);
    }

    /// Returns where thread 0 finds its argument `slot` of the next round, as 4 * thread + slot. The other
    /// threads find theirs at the same distance from themselves.
    CCM_SHARED static constexpr int holder(int round, int slot) {
        int place = 0;
        while (held_word(round, place / 4, place % 4) != held_word(round + 1, 0, slot)) ++place;
        return place;
    }

    template <int Round, int Slot>
    CCM_DEVICE std::uint32_t next_argument(const std::uint32_t (&v)[4]) const {
        constexpr int kHolder = holder(Round, Slot);
        if constexpr (kHolder < 4) return v[kHolder];
        return exchange_.template from<4>(v[kHolder % 4], warp_lane() + kHolder / 4);
    }

    CCM_DEVICE void mix_half(std::uint32_t* half, const std::uint32_t* other) const {
        std::uint32_t v[4];
        CCM_UNROLL
        for (int i = 0; i < 4; ++i) v[i] = half[i] ^= other[i];
        rounds<0, kCoreRounds>(v);
        CCM_UNROLL
        for (int i = 0; i < 4; ++i) half[i] += v[i];
    }

    Exchange exchange_;
};

}  // namespace ccminer
