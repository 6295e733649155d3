// Four threads a hash, for four times the warps when few scratchpads fit. Thread q holds the four arguments
// of the core's quarter round q, for each half of the row; between rounds three of them change hands. Each
// half is one piece of the scratchpad per thread, so rows need no transposing.
#pragma once

#include "salsa/romix.cuh"

namespace ccminer {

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

private:
    /// Which argument, 4 * quarter + slot, of round `round` is argument `slot` of the next round's quarter 0.
    /// The other quarters find theirs the same number of threads along.
    CCM_SHARED static constexpr int holder(int round, int slot) {
        int place = 0;
        while (Core::word(round, place / 4, place % 4) != Core::word(round + 1, 0, slot)) ++place;
        return place;
    }

    template <int Round, int Slot>
    CCM_DEVICE std::uint32_t next_argument(const std::uint32_t (&v)[4]) const {
        constexpr int kHolder = holder(Round, Slot);
        return exchange_.template from<4>(v[kHolder % 4], lane_index() + kHolder / 4);
    }

    template <int Round = 0>
    CCM_DEVICE void rounds(std::uint32_t (&v)[4]) const {
        Core::quarter_round(v[0], v[1], v[2], v[3]);
        const std::uint32_t next[4] = {v[0], next_argument<Round, 1>(v), next_argument<Round, 2>(v),
                                       next_argument<Round, 3>(v)};
        copy_words(v, next);
        if constexpr (Round + 1 < kCoreRounds) rounds<Round + 1>(v);
    }

    CCM_DEVICE void mix_half(std::uint32_t* half, const std::uint32_t* other) const {
        std::uint32_t v[4];
        CCM_UNROLL
        for (int i = 0; i < 4; ++i) v[i] = half[i] ^= other[i];
        rounds(v);
        CCM_UNROLL
        for (int i = 0; i < 4; ++i) half[i] += v[i];
    }

    const Scratchpad& scratchpad_;
    RowPlace<kLanes / kThreadsPerHash> place_;
    Exchange exchange_;
};

}  // namespace ccminer
