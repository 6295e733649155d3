// The one ROMix kernel (RFC 7914, section 5), of which every letter makes its own instances. Its fill phase
// mixes a row X of 128 bytes N times and stores the results in a scratchpad. Its read phase then N times XORs
// X with the row that X selects, and mixes again. With a lookup gap of G, only every G-th row is stored, or
// "kept", and the others are recomputed. A launch may do just a slice of the steps.
//
// A `Schedule` class implements the two phases, as fill() and read(). A `Rows` class says which words of a
// row a thread holds, and how rows move between registers and the scratchpad:
//
//     kThreadsPerHash     1 or 4
//     kWords              how many words of a row one thread holds
//     kSharedBytes        the shared memory that each warp needs
//     word(i)             returns which word of the row this thread's word i is
//     mix(x)              does one BlockMix
//     index_word(x)       returns word 16, which selects the next row, in every thread of the hash
//     store(row, x)       stores x as that row, which has the same number in the whole warp
//     finish_stores()     must follow the last store
//     load(row, x)        loads that row, whose number may differ from hash to hash
//
// For the staggered schedule, a `Rows` class also offers load() in two parts. request(row) starts the load
// unless `row` is kNoRow, and receive(x, take) ends it. The folded and the overlapped schedule each need a
// little more, which their files describe.
#pragma once

#include "device/scan_args.h"
#include "salsa/rounds.h"
#include "salsa/scratchpad_access.cuh"
#include "util/portable.h"

namespace ccminer {

/// A hash that needs no row requests this one.
constexpr std::uint32_t kNoRow = ~0U;

/// The base of the `Rows` classes in which each thread holds a whole row.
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

/// The fill phase of the schedules that store every gap-th row. Without `Gapped`, the gap is 1.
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

/// The simplest schedule: all hashes of a warp are at the same step. With a lookup gap, they all wait for the
/// longest recomputation among them.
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
            // The whole warp must take part in a mix's exchanges. A hash that needs no more mixes discards
            // the result.
            CCM_UNROLL_BY(1)
            for (std::uint32_t done = 0; __any_sync(kFullMask, done < mixes); ++done) {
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
    // A warp with any work keeps all its threads, since they move each other's rows.
    const std::uint32_t hash = thread_index() / Rows::kThreadsPerHash;
    if (!__any_sync(kFullMask, hash < args.hashes)) return;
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
