// scrypt's ROMix for AVX2, with a hash in each of a vector's eight lanes.
//
// Compared with cpu/simd/team.h, the rounds need no shuffles, but every row must be transposed on its way to
// or from memory. Two groups of eight hashes take turns at BlockMix. Nearly all work other than the rounds is
// cut into four pieces, and one piece is done during each double round (see cpu/simd/salsa_lanes.h):
//
//                 during the first Salsa core                  during the second core
//   both loops    finish the other group's BlockMix
//   first loop    store the first half of this group's rows    store the second half
//   second loop   XOR in the second half of this group's       XOR in the first half of the other
//                 rows, and prefetch the other group's         group's rows
//
// The time between a row's prefetch and its use is enough for a cache, but not for main memory. So this code
// is for scratchpads that fit in the cache.
//
// A state or a row of two halves (X0, X1) is held as (X0 ^ X1, X1). The first half is then the input of the
// first core, and the second half is not needed until that core is done.
// Row i of hash h is scratchpad[16 i + h].
#pragma once

#include "cpu/simd/cells.h"
#include "cpu/simd/path.h"
#include "cpu/simd/salsa_lanes.h"

namespace ccminer::simd {

/// Marks a lambda that must be inlined, so that its conditions on the step are settled at compile time.
#define CCM_INLINED __attribute__((always_inline))

constexpr int kHashesPerGroup = 8;
constexpr int kHashesInLanes = 2 * kHashesPerGroup;

// The steps of a double round before which each kind of work is done.
constexpr int kTransposeStep = 2;  ///< where most registers are free
constexpr int kPrefetchStep = 3;   ///< any earlier, it would wait for the offsets that have just been stored
constexpr int kFirstFinishStep = 4;

/// Transposes, in each cell, the square of the four vectors `input(i)`, and passes the four results to
/// `output(i, vector)`. It needs fewer registers than transpose_cells, which takes all its inputs at once.
template <class V, class Input, class Output>
CCM_SHARED void transpose_through(const Input& input, const Output& output) {
    const V first = input(0), third = input(2);
    const V even_low = computed_here(shuffle<Zip<V, 0>>(first, third));
    const V even_high = computed_here(shuffle<Zip<V, 1>>(first, third));
    const V second = input(1), fourth = input(3);
    const V odd_low = computed_here(shuffle<Zip<V, 0>>(second, fourth));
    const V odd_high = computed_here(shuffle<Zip<V, 1>>(second, fourth));
    output(0, shuffle<Zip<V, 0>>(even_low, odd_low));
    output(1, shuffle<Zip<V, 1>>(even_low, odd_low));
    output(2, shuffle<Zip<V, 0>>(even_high, odd_high));
    output(3, shuffle<Zip<V, 1>>(even_high, odd_high));
}

/// Prefetches a quarter of the eight rows. They may lie past the end of the scratchpad, since a prefetch
/// never faults.
CCM_SHARED void prefetch_for_writing(const Row* rows, int piece) {
    CCM_UNROLL
    for (int line = 0; line < 4; ++line)
        __builtin_prefetch(reinterpret_cast<const char*>(rows + 2 * piece) + 64 * line, 1);
}

/// The ROMix states of eight hashes. load() and mix() leave out the last additions and XORs of BlockMix. The
/// state is complete only once finish_word() has done those for each of the 16 words.
template <class V>
class LaneGroup {
public:
    static_assert(V::kLanes == kHashesPerGroup);

    /// Loads eight states, in the unfinished form in which mix() leaves them.
    [[gnu::noinline]] void load(const Row* states) {
        for (int i = 0; i < 16; ++i) {
            for (int h = 0; h < kHashesPerGroup; ++h) {
                halves_[1][i].raw[h] = states[h].words[i] ^ states[h].words[16 + i];
                second_input_[i].raw[h] = states[h].words[16 + i];
            }
            after_rounds_[i] = V{};
        }
    }

    [[gnu::noinline]] void save(Row* states) const {
        for (int i = 0; i < 16; ++i) {
            for (int h = 0; h < kHashesPerGroup; ++h) {
                states[h].words[i] = halves_[0][i].raw[h] ^ halves_[1][i].raw[h];
                states[h].words[16 + i] = halves_[1][i].raw[h];
            }
        }
    }

    /// Does this group's BlockMix up to the end of the second core's rounds, and meanwhile finishes the other
    /// group's previous BlockMix. Apart from what the two callbacks do, it leaves this group's `halves_`
    /// unchanged, and does not read `halves_[1]` until the first core is done.
    template <class DuringFirstCore, class DuringSecondCore>
    CCM_SHARED void mix(LaneGroup& other, const DuringFirstCore& during_first_core,
                        const DuringSecondCore& during_second_core) {
        V x[16];
        CCM_UNROLL
        for (int i = 0; i < 16; ++i) x[i] = halves_[0][i];
        salsa_rounds(x, halves_[0], after_rounds_, [&](int piece, int step) CCM_INLINED {
            during_first_core(piece, step);
            if (step >= kFirstFinishStep) other.finish_word(4 * piece + step - kFirstFinishStep);
        });
        CCM_UNROLL
        for (int i = 0; i < 16; ++i) {
            second_input_[i] = x[i] = (halves_[0][i] + x[i]) ^ halves_[1][i];
            keep_in_memory();
        }
        salsa_rounds(x, second_input_, after_rounds_, during_second_core);
        CCM_UNROLL
        for (int i = 0; i < 16; ++i) {
            if (!is_parked(i)) after_rounds_[i] = x[i];
        }
    }

    [[gnu::noinline]] void finish() {
        for (int i = 0; i < 16; ++i) finish_word(i);
    }

    /// Writes a quarter of one half to the group's rows: eight words of four hashes.
    CCM_SHARED void store_piece(int half, int piece, Row* rows) const {
        const int first_word = piece / 2 * 8;
        const int first_hash = piece % 2 * 4;
        const auto* const from =
            reinterpret_cast<const std::uint32_t*>(halves_[half] + first_word) + first_hash;
        std::uint32_t* const to = rows[first_hash].words + 16 * half + first_word;
        transpose_through<V>(
            [&](int i) { return load_cells<V>([&](int cell) { return from + V::kLanes * (4 * cell + i); }); },
            [&](int h, V words) { *reinterpret_cast<typename V::Raw*>(to + 32 * h) = words.raw; });
    }

    /// Works out which rows the hashes read next. The state need not be finished.
    CCM_SHARED void choose_rows(std::uint32_t first_hash, std::uint32_t n) {
        const V indices = (second_input_[kIndexWord - 16] + after_rounds_[kIndexWord - 16]) & (n - 1);
        row_offsets_ = {(indices.raw * kHashesInLanes + (V::lane_numbers() + first_hash).raw) *
                        std::uint32_t{sizeof(Row)}};
        keep_in_memory();
    }

    /// Prefetches one half of the chosen rows of four hashes. The first halves come first, since they are
    /// needed first.
    CCM_SHARED void prefetch_piece(int piece, const Row* scratchpad) const {
        CCM_UNROLL
        for (int h = 0; h < 4; ++h)
            __builtin_prefetch(chosen_words(scratchpad, piece % 2 * 4 + h, piece / 2 * 16));
    }

    /// XORs a quarter of one half with the chosen rows: four words of all eight hashes.
    CCM_SHARED void xor_piece(int half, int piece, const Row* scratchpad) {
        V* const words = halves_[half] + 4 * piece;
        transpose_through<V>(
            [&](int h) {
                return load_cells<V>(
                    [&](int cell) { return chosen_words(scratchpad, 4 * cell + h, 16 * half + 4 * piece); });
            },
            [&](int i, V of_rows) { words[i] = words[i] ^ of_rows; });
    }

    [[gnu::noinline, gnu::flatten]] void xor_first_half(const Row* scratchpad) {
        for (int piece = 0; piece < 4; ++piece) xor_piece(0, piece, scratchpad);
    }

private:
    /// The first core's result was not kept, but it is the second core's input XOR the old second half.
    CCM_SHARED void finish_word(int i) {
        const V second_result = second_input_[i] + after_rounds_[i];
        halves_[0][i] = second_input_[i] ^ halves_[1][i] ^ second_result;
        halves_[1][i] = second_result;
    }

    CCM_SHARED const char* chosen_words(const Row* scratchpad, int hash, int first_word) const {
        return reinterpret_cast<const char*>(scratchpad->words + first_word) + row_offsets_.raw[hash];
    }

    V halves_[2][16];
    V second_input_[16];  ///< of the second core
    V after_rounds_[16];  ///< the second core's words before its input is added to them
    V row_offsets_;       ///< in bytes from the start of the scratchpad
};

/// Loads the two groups. The second is left unfinished, because the first one's turn finishes it.
template <class V>
CCM_SHARED void load_groups(LaneGroup<V> (&groups)[2], const Row* states) {
    groups[0].load(states);
    groups[0].finish();
    groups[1].load(states + kHashesPerGroup);
}

template <class V>
CCM_SHARED void save_groups(LaneGroup<V> (&groups)[2], Row* states) {
    groups[0].save(states);
    groups[1].finish();
    groups[1].save(states + kHashesPerGroup);
}

template <class V>
[[gnu::flatten]] void fill_in_lanes(const RomixSlice& slice) {
    LaneGroup<V> groups[2];
    load_groups(groups, slice.states);
    Row* rows = slice.scratchpad + std::size_t{slice.begin} * kHashesInLanes;
    LaneGroup<V>* group = &groups[0];
    LaneGroup<V>* other = &groups[1];
    for (std::uint32_t turns = 2 * (slice.end - slice.begin); turns > 0; --turns) {
        const auto during_first_core = [&](int piece, int step) CCM_INLINED {
            if (step == kTransposeStep) group->store_piece(0, piece, rows);
            // Stores complete in order. So a store to a row that missed the cache would delay the stores of
            // the words that the rounds keep in memory (see is_parked).
            if (step == kPrefetchStep) prefetch_for_writing(rows + kHashesInLanes, piece);
        };
        const auto during_second_core = [&](int piece, int step) CCM_INLINED {
            if (step == kTransposeStep) group->store_piece(1, piece, rows);
        };
        group->mix(*other, during_first_core, during_second_core);
        rows += kHashesPerGroup;
        std::swap(group, other);
    }
    save_groups(groups, slice.states);
}

template <class V>
[[gnu::flatten]] void mix_in_lanes(const RomixSlice& slice) {
    const Row* const scratchpad = slice.scratchpad;
    const std::uint32_t n = slice.n;
    LaneGroup<V> groups[2];
    load_groups(groups, slice.states);
    groups[0].choose_rows(0, n);
    groups[1].choose_rows(kHashesPerGroup, n);
    groups[0].xor_first_half(scratchpad);
    LaneGroup<V>* group = &groups[0];
    LaneGroup<V>* other = &groups[1];
    for (std::uint32_t turns = 2 * (slice.end - slice.begin); turns > 0; --turns) {
        const auto during_first_core = [&](int piece, int step) CCM_INLINED {
            if (step == kTransposeStep) group->xor_piece(1, piece, scratchpad);
            if (step == kPrefetchStep) other->prefetch_piece(piece, scratchpad);
        };
        const auto during_second_core = [&](int piece, int step) CCM_INLINED {
            if (step == kTransposeStep) other->xor_piece(0, piece, scratchpad);
        };
        group->mix(*other, during_first_core, during_second_core);
        group->choose_rows(turns % 2 * kHashesPerGroup, n);
        std::swap(group, other);
    }
    groups[0].xor_first_half(scratchpad);  // undoes the last turn's XOR, which belongs to the next slice
    save_groups(groups, slice.states);
}

/// The two groups together form one team of 16 hashes (see Romix in cpu/simd/path.h).
template <class V>
constexpr Romix kRomixInLanes{kHashesInLanes, fill_in_lanes<V>, mix_in_lanes<V>};

}  // namespace ccminer::simd
