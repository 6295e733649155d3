// The ROMix states of a team of hashes, held in vectors. A "team" is the hashes that go through BlockMix
// together. A "cell" is 16 bytes of a vector, which is four 32-bit lanes.
#pragma once

#include <type_traits>

#include "cpu/simd/cells.h"
#include "cpu/simd/interleaved.h"
#include "cpu/simd/path.h"
#include "salsa/rounds.h"

namespace ccminer::simd {

/// A shuffle that copies the first lane of each cell to all four of its lanes.
struct FirstOfCell {
    static constexpr int source(int lane) { return lane / 4 * 4; }
};

/// Each cell holds one hash, and its four lanes run the four quarter rounds of a round at once. The lanes
/// must be rotated ("turned") between rounds. But rows are loaded and stored without a shuffle, and even a
/// single hash is fast.
///
/// The other layout has a hash in each lane (cpu/simd/romix_lanes.h). It needs no turns, but it transposes
/// every row, and cannot hold fewer hashes than a vector has lanes.
template <class Core, class V, int Count>
struct CellTeam {
    using Word = Interleaved<V, Count>;
    static constexpr int kSize = Count * V::kCells;

    Word x[8];

    /// Returns the position in scrypt's standard order of word `i` of an arranged row. A row is arranged so
    /// that x[s] holds argument s of the first round's four quarter rounds, and x[4 + s] the same for the
    /// row's second half.
    static constexpr int standard_position(int i) { return i / 16 * 16 + Core::word(0, i % 4, i / 4 % 4); }

    static void arrange(Row& row) {
        const Row standard = row;
        CCM_UNROLL
        for (int i = 0; i < 32; ++i) row.words[i] = standard.words[standard_position(i)];
    }

    static void restore(Row& row) {
        const Row arranged = row;
        CCM_UNROLL
        for (int i = 0; i < 32; ++i) row.words[standard_position(i)] = arranged.words[i];
    }

    /// XORs a row into each hash's state. `row(h)` returns the address of the Row for the team's hash h.
    template <class Rows>
    CCM_SHARED void xor_rows(const Rows& row) {
        CCM_UNROLL
        for (int s = 0; s < 8; ++s) {
            CCM_UNROLL
            for (int i = 0; i < Count; ++i) {
                x[s].part[i] = x[s].part[i] ^ load_cells<V>([&](int cell) {
                                   return row(i * V::kCells + cell)->words + 4 * s;
                               });
            }
        }
    }

    template <bool PastCache>
    CCM_SHARED void store_rows(Row* rows) const {
        CCM_UNROLL
        for (int i = 0; i < Count; ++i) {
            CCM_UNROLL
            for (int s = 0; s < 8; ++s) {
                store_cells<PastCache>(x[s].part[i],
                                       [&](int cell) { return rows[i * V::kCells + cell].words + 4 * s; });
            }
        }
    }

    template <int Steps>
    CCM_SHARED static void turn(Word& word) {
        word = Word::each([&](int i) { return shuffle<Turn<4, Steps>>(word.part[i], word.part[i]); });
    }

    /// The word that a quarter round writes last stays in its lane, which keeps the turns off the critical
    /// path.
    CCM_SHARED static void double_round(Word& a, Word& b, Word& c, Word& d) {
        Core::quarter_round(a, b, c, d);
        if constexpr (std::is_same_v<Core, SalsaCore>) {
            turn<3>(b), turn<2>(c), turn<1>(d);
            Core::quarter_round(a, d, c, b);
            turn<3>(d), turn<2>(c), turn<1>(b);
        } else {
            turn<3>(a), turn<2>(d), turn<1>(c);
            Core::quarter_round(a, b, c, d);
            turn<1>(a), turn<2>(d), turn<3>(c);
        }
    }

    CCM_SHARED static void mix_block(Word* block, const Word* other) {
        Word y[4];
        CCM_UNROLL
        for (int s = 0; s < 4; ++s) y[s] = block[s] = block[s] ^ other[s];
#pragma GCC unroll 1
        for (int round = 0; round < kCoreRounds; round += 2) double_round(y[0], y[1], y[2], y[3]);
        CCM_UNROLL
        for (int s = 0; s < 4; ++s) block[s] = block[s] + y[s];
    }

    CCM_SHARED void mix() {
        mix_block(x, x + 4);
        mix_block(x + 4, x);
    }

    [[nodiscard]] CCM_SHARED std::uint32_t index_word(int h) const {
        return x[kIndexWord / 4].part[h / V::kCells].raw[h % V::kCells * 4];
    }

    /// Returns each hash's index word, which chooses its next row, ANDed with `mask` and copied to all four
    /// lanes of its cell.
    [[nodiscard]] CCM_SHARED Word index_words(std::uint32_t mask) const {
        const Word& word = x[kIndexWord / 4];
        return Word::each([&](int i) { return shuffle<FirstOfCell>(word.part[i], word.part[i]) & mask; });
    }

    /// XORs the other team's states into those hashes whose cell of `keys` holds `key`.
    CCM_SHARED void xor_where(const CellTeam& other, const Word& keys, std::uint32_t key) {
        CCM_UNROLL
        for (int s = 0; s < 8; ++s) {
            x[s] = Word::each([&](int i) {
                return V{keys.part[i].raw == key ? (x[s] ^ other.x[s]).part[i].raw : x[s].part[i].raw};
            });
        }
    }
};

}  // namespace ccminer::simd
