// ROMix (RFC 7914, section 5), with a lookup gap and in slices. This is the one body. A `Schedule` has
// the two phases, fill and read. A `Rows` class says which words of a row a thread holds and how rows travel:
//
//     kThreadsPerHash, kWords (of a row, in one thread), kSharedBytes (of a warp)
//     word(i)             which word of the row this thread's word i is
//     mix(x)              BlockMix
//     index_word(x)       word 16, in every thread of the hash
//     store(row, x)       the same row of every hash in the warp; finish_stores() after the last
//     load(row, x)        a different row for each hash
//
// For the staggered schedule, load is also offered in two steps: request(row), which skips kNoRow, and
// receive(x, take). The folded and the overlapped schedule each ask for a little more, which their files
// describe.
#pragma once

#include "device/scan_args.h"
#include "salsa/rounds.h"
#include "salsa/scratchpad_access.cuh"
#include "util/portable.h"

namespace ccminer {

constexpr std::uint32_t kNoRow = ~0U;

/// For the `Rows` classes in which a thread holds a whole row.
template <class MixCore>
struct WholeRows {
    using Core = MixCore;
    static constexpr unsigned kThreadsPerHash = 1;
    static constexpr unsigned kWords = kRowWords;

    CCM_DEVICE static unsigned word(unsigned i) { return i; }
    CCM_DEVICE static void mix(std::uint32_t (&x)[kWords]) { block_mix<Core>(x); }
    CCM_DEVICE static std::uint32_t index_word(const std::uint32_t (&x)[kWords]) { return x[kIndexWord]; }
};

template <unsigned Words>
CCM_DEVICE void copy_words(std::uint32_t (&to)[Words], const std::uint32_t (&from)[Words]) {
    CCM_UNROLL
    for (unsigned i = 0; i < Words; ++i) to[i] = from[i];
}

template <unsigned Words>
CCM_DEVICE void clear_words(std::uint32_t (&words)[Words]) {
    CCM_UNROLL
    for (unsigned i = 0; i < Words; ++i) words[i] = 0;
}

template <unsigned Words>
CCM_DEVICE void xor_words(std::uint32_t (&to)[Words], const std::uint32_t (&from)[Words]) {
    CCM_UNROLL
    for (unsigned i = 0; i < Words; ++i) to[i] ^= from[i];
}

/// The first phase of the schedules that keep every gap-th row.
template <bool Gapped>
struct KeptRows {
    template <class Rows>
    CCM_DEVICE static void fill(Rows& rows, const RomixArgs& args, std::uint32_t (&x)[Rows::kWords]) {
        const std::uint32_t gap = Gapped ? args.scratchpad.gap : 1;
        std::uint32_t step = args.fill.begin;
        CCM_UNROLL_BY(1)
        for (std::uint32_t row = step / gap; step < args.fill.end; ++row) {
            if (!Gapped || step == row * gap) rows.store(row, x);
            const std::uint32_t next_kept = min((row + 1) * gap, args.fill.end);
            CCM_UNROLL_BY(1)
            do {
                rows.mix(x);
            } while (++step < next_kept && Gapped);
        }
        rows.finish_stores();
    }
};

/// All lanes read at the same step. With a gap they all wait for the longest recomputation.
template <bool Gapped>
struct Lockstep : KeptRows<Gapped> {
    template <class Rows>
    CCM_DEVICE static void read(Rows& rows, const RomixArgs& args, std::uint32_t (&x)[Rows::kWords]) {
        CCM_UNROLL_BY(1)
        for (std::uint32_t step = args.read.begin; step < args.read.end; ++step) {
            const std::uint32_t wanted = rows.index_word(x) & (args.scratchpad.n - 1);
            const std::uint32_t kept = Gapped ? args.scratchpad.by_gap.divide(wanted) : wanted;
            std::uint32_t row[Rows::kWords] = {};
            rows.load(kept, row);
            if constexpr (Gapped) recompute(rows, row, wanted - kept * args.scratchpad.gap);
            xor_words(x, row);
            rows.mix(x);
        }
    }

private:
    template <class Rows>
    CCM_DEVICE static void recompute(Rows& rows, std::uint32_t (&row)[Rows::kWords], std::uint32_t mixes) {
        if constexpr (Rows::kThreadsPerHash == 1) {
            CCM_UNROLL_BY(1)
            for (; mixes > 0; --mixes) rows.mix(row);
        } else {
            // Mixing exchanges words, which takes the whole warp; a hash that is done discards the result.
            CCM_UNROLL_BY(1)
            for (std::uint32_t done = 0; __any_sync(kAllLanes, done < mixes); ++done) {
                std::uint32_t next[Rows::kWords];
                copy_words(next, row);
                rows.mix(next);
                if (done < mixes) copy_words(row, next);
            }
        }
    }
};

template <class Rows, class Schedule, int MaxThreads>
__global__ void __launch_bounds__(MaxThreads) romix(const RomixArgs args) {
    // A warp with any work keeps all its lanes, since they move each other's rows.
    const std::uint32_t hash = thread_index() / Rows::kThreadsPerHash;
    if (!__any_sync(kAllLanes, hash < args.hashes)) return;
    std::uint32_t(&saved)[kRowWords] = args.rows[hash].word;

    Rows rows(args.scratchpad, warp_shared(Rows::kSharedBytes));
    std::uint32_t x[Rows::kWords];
    CCM_UNROLL
    for (unsigned i = 0; i < Rows::kWords; ++i) x[i] = saved[rows.word(i)];
    Schedule::fill(rows, args, x);
    Schedule::read(rows, args, x);
    CCM_UNROLL
    for (unsigned i = 0; i < Rows::kWords; ++i) saved[rows.word(i)] = x[i];
}

}  // namespace ccminer
