// ROMix at a lookup gap of 2, with half of every row kept instead of every other row.
//
// Call a row's halves a and b, and call a ^ b its fold. BlockMix computes the next row's a as core(a ^ b). So
// the folds of two neighbouring rows give the later row back: its a comes from the earlier fold, and its b
// from a and its own fold. That costs half a mix, as the usual gap of 2 does on average. But here all threads
// of a warp do the same work. It also runs beside the first half of the step's own mix, which needs only the
// fold.
//
// Half-row 0 of a scratchpad is row 0's a, and half-row i + 1 is row i's fold. A thread holds one hash's X.
// The `Rows` class for this schedule is FoldedRows.
#pragma once

#include "salsa/romix.cuh"

namespace ccminer {

struct Folded {
    template <class Rows>
    CCM_DEVICE static void fill(Rows& rows, const RomixArgs& args, std::uint32_t (&x)[kRowWords]) {
        std::uint32_t pair[kRowWords];
        if (args.fill.begin == 0 && args.fill.end != 0) {
            copy_words(pair, x);
            fold(pair + kHalf, x);
            rows.store(0, pair);
        }
        CCM_UNROLL_BY(1)
        for (std::uint32_t step = args.fill.begin; step < args.fill.end; ++step) {
            fold(pair, x);
            rows.mix(x);
            if (step % 2 == 0) continue;
            fold(pair + kHalf, x);
            rows.store(step / 2 + 1, pair);
        }
        rows.finish_stores();
    }

    template <class Rows>
    CCM_DEVICE static void read(Rows& rows, const RomixArgs& args, std::uint32_t (&x)[kRowWords]) {
        if (args.read.begin == args.read.end) return;
        const auto wanted = [&] { return x[kIndexWord] & (args.scratchpad.n - 1); };
        std::uint32_t pair[kRowWords] = {};
        // The request stands at the loop's end, where it can start while the last words of X are still being
        // added up.
        rows.request(wanted());
        CCM_UNROLL_BY(1)
        for (std::uint32_t step = args.read.begin; step < args.read.end; ++step) {
            rows.receive(pair, true);
            mix_with_row<typename Rows::Core>(x, pair, wanted() == 0);
            rows.request(wanted());
        }
        rows.receive(pair, false);
    }

private:
    static constexpr unsigned kHalf = kRowWords / 2;

    CCM_DEVICE static void fold(std::uint32_t* to, const std::uint32_t (&row)[kRowWords]) {
        CCM_UNROLL
        for (unsigned i = 0; i < kHalf; ++i) to[i] = row[i] ^ row[kHalf + i];
    }

    /// Sets x to BlockMix(x ^ row). The second half of `pair` is the row's fold, and the first half is the
    /// half-row before that.
    template <class Core>
    CCM_DEVICE static void mix_with_row(std::uint32_t (&x)[kRowWords], const std::uint32_t (&pair)[kRowWords],
                                        bool is_row_0) {
        const std::uint32_t* folded = pair + kHalf;
        std::uint32_t a[kHalf];
        std::uint32_t first[kHalf];
        CCM_UNROLL
        for (unsigned i = 0; i < kHalf; ++i) {
            a[i] = pair[i];
            first[i] = x[i] = lop3_xor(x[i], x[kHalf + i], folded[i]);
        }
        core_rounds<Core>(a);
        core_rounds<Core>(first);
        CCM_UNROLL
        for (unsigned i = 0; i < kHalf; ++i) {
            x[i] += first[i];
            a[i] = multiply_add(a[i], is_row_0 ? 0 : 1, pair[i]);
            x[kHalf + i] = lop3_xor(x[kHalf + i], a[i], folded[i]);
        }
        mix_half<Core>(x + kHalf, x);
    }
};

}  // namespace ccminer
