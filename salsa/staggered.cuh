// The staggered schedule: ROMix's read phase for large N, where memory is short and the lookup gap is wide.
//
// In lockstep every hash waits for the longest recomputation in its warp, which is nearly `gap` mixes in each
// step. Here each hash keeps its own count, so a step costs it (gap + 1) / 2 mixes on average. A turn is one
// iteration of the loop, in which the whole warp does one BlockMix. Each thread holds its hash's X and a
// stored row, which it mixes until it is the wanted row. In a step's last turn it XORs X into that row first,
// and the result of the mix is the next X.
//
// A turn's bookkeeping has no branch, so that it can run while the mix waits for its dependent instructions.
#pragma once

#include "device/two_pipes.cuh"
#include "salsa/romix.cuh"

namespace ccminer {

/// In most turns, some hash of the warp needs a new row. With `SitOut`, that hash idles for one turn while
/// its row arrives, instead of stalling the others. That is the better choice when no other warp can fill the
/// wait.
template <bool SitOut>
class Staggered : public KeptRows<true> {
public:
    template <class Rows>
    CCM_DEVICE static void read(Rows& rows, const RomixArgs& args, std::uint32_t (&x)[Rows::kWords]) {
        HashProgress<Rows::kWords> hash{.steps_left = args.read.end - args.read.begin};
        // A step takes at least one turn, so the warp need not check after each turn whether it is done.
        while (const std::uint32_t turns = max_across_warp(hash.steps_left)) {
            CCM_UNROLL_BY(1)
            for (std::uint32_t turn = 0; turn < turns; ++turn) take_turn(rows, args.scratchpad, hash, x);
        }
    }

private:
    template <unsigned Words>
    struct HashProgress {
        std::uint32_t steps_left;
        std::int32_t turns_left = 0;  ///< in this step
        bool awaits_row = false;
        std::uint32_t row[Words] = {};
    };

    template <class Rows, unsigned Words>
    CCM_DEVICE static void take_turn(Rows& rows, const Scratchpad& scratchpad, HashProgress<Words>& hash,
                                     std::uint32_t (&x)[Words]) {
        const bool starts_step = hash.turns_left == 0 && hash.steps_left != 0;
        const std::uint32_t wanted = rows.index_word(x) & (scratchpad.n - 1);
        const std::uint32_t kept = scratchpad.by_gap.divide(wanted);
        const bool had_one_turn_left = hash.turns_left == 1;
        if (starts_step) hash.turns_left = wanted - kept * scratchpad.gap + (SitOut ? 2 : 1);
        const bool ends_step = SitOut ? had_one_turn_left : hash.turns_left == 1;

        if (SitOut) rows.receive(hash.row, hash.awaits_row);
        rows.request(starts_step ? kept : kNoRow);
        hash.awaits_row = starts_step;
        if (!SitOut) rows.receive(hash.row, hash.awaits_row);

        // Multiplying by 1 or 0 XORs X in only in a step's last turn, without a select on the ALU.
        const std::uint32_t factor = ends_step ? hidden_factors.one : 0;
        CCM_UNROLL
        for (unsigned i = 0; i < Words; ++i) hash.row[i] ^= multiply_add(x[i], factor, 0);
        rows.mix(hash.row);
        CCM_UNROLL
        for (unsigned i = 0; i < Words; ++i) move_if(ends_step, x[i], hash.row[i], hidden_factors.one);

        hash.steps_left -= factor;
        hash.turns_left = max(hash.turns_left - 1, 0);
    }
};

}  // namespace ccminer
