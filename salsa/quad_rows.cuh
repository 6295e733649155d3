// Four threads a hash, for four times the warps when few scratchpads fit. Thread q holds the four arguments
// of the core's first quarter round q, for each half of the row; between rounds three of them change hands.
// Each half is one piece of the scratchpad per thread, so rows need no transposing.
#pragma once

#include "salsa/romix.cuh"

namespace ccminer {

/// A thread runs one quarter round at a time, so the length of its chain of dependent instructions sets the
/// speed. `kLastSlot` is the argument that is written last.
template <class Core>
struct QuadQuarter : Core {
    static constexpr int kLastSlot = 0;
};

/// One instruction can rotate and add, but the compiler uses it only for a rotation that nothing else needs.
/// So those rotations are done twice, the second time off the chain and to the right.
template <>
struct QuadQuarter<ChaChaCore> {
    static constexpr int kLastSlot = 1;

    CCM_DEVICE static void quarter_round(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c,
                                         std::uint32_t& d) {
        a += b;
        xor_rotate_add<16>(d, a, c);
        xor_rotate_add<12>(b, c, a);
        xor_rotate_add<8>(d, a, c);
        b = rotl32<7>(b ^ c);
    }

private:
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
    static constexpr unsigned kWords = kRowWords / kThreadsPerHash;
    static constexpr unsigned kSharedBytes = Exchange::kSharedBytes;

    CCM_DEVICE QuadRows(const Scratchpad& scratchpad, uint4* shared)
        : scratchpad_(scratchpad),
          place_(scratchpad, lane_index() / 4 * kRowPieces + lane_index() % 4),
          exchange_(shared) {}

    CCM_DEVICE static unsigned word(unsigned i) {
        return i / 4 * 16 + Core::word(0, static_cast<int>(lane_index() % 4), static_cast<int>(i % 4));
    }

    CCM_DEVICE void mix(std::uint32_t (&x)[kWords]) const {
        mix_half(x, x + 4);
        mix_half(x + 4, x);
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

    CCM_DEVICE void request(std::uint32_t row) {
        if (row != kNoRow) load(row, requested_);
    }

    CCM_DEVICE void receive(std::uint32_t (&x)[kWords], bool take) const {
        if (take) copy_words(x, requested_);
    }

private:
    /// The word that thread `thread` holds as argument `slot` in a round. The one that is written last never
    /// leaves its thread, which lets the other three travel meanwhile.
    CCM_SHARED static constexpr int held_word(int round, int thread, int slot) {
        constexpr int kStays = QuadQuarter<Core>::kLastSlot;
        int quarter = 0;
        while (Core::word(round, quarter, kStays) != Core::word(0, thread, kStays)) ++quarter;
        return Core::word(round, quarter, slot);
    }

    /// Where, as 4 * thread + slot, thread 0 finds its argument `slot` of the next round. The other threads
    /// find theirs the same number of threads along.
    CCM_SHARED static constexpr int holder(int round, int slot) {
        int place = 0;
        while (held_word(round, place / 4, place % 4) != held_word(round + 1, 0, slot)) ++place;
        return place;
    }

    template <int Round, int Slot>
    CCM_DEVICE std::uint32_t next_argument(const std::uint32_t (&v)[4]) const {
        constexpr int kHolder = holder(Round, Slot);
        if constexpr (kHolder < 4) return v[kHolder];
        return exchange_.template from<4>(v[kHolder % 4], lane_index() + kHolder / 4);
    }

    /// The exchanges are in the order in which their words are ready.
    template <int Round>
    CCM_DEVICE void round(std::uint32_t (&v)[4]) const {
        QuadQuarter<Core>::quarter_round(v[0], v[1], v[2], v[3]);
        const std::uint32_t a = next_argument<Round, 0>(v);
        const std::uint32_t d = next_argument<Round, 3>(v);
        const std::uint32_t c = next_argument<Round, 2>(v);
        const std::uint32_t b = next_argument<Round, 1>(v);
        copy_words(v, {a, b, c, d});
    }

    CCM_DEVICE void mix_half(std::uint32_t* half, const std::uint32_t* other) const {
        std::uint32_t v[4];
        CCM_UNROLL
        for (int i = 0; i < 4; ++i) v[i] = half[i] ^= other[i];
        round<0>(v);
        round<1>(v);
        // As a loop, this also keeps the compiler from putting off a request until the end of the mix.
        CCM_UNROLL_BY(1)
        for (int done = 2; done < kCoreRounds; done += 2) {
            round<0>(v);
            round<1>(v);
        }
        CCM_UNROLL
        for (int i = 0; i < 4; ++i) half[i] += v[i];
    }

    const Scratchpad& scratchpad_;
    RowPlace<kLanes / kThreadsPerHash> place_;
    Exchange exchange_;
    std::uint32_t requested_[kWords] = {};
};

}  // namespace ccminer
