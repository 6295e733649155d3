// ROMix's second phase for large N, where memory is short and the lookup gap wide.
//
// In lockstep every lane waits for the longest recomputation in its warp, nearly `gap` mixes a step. Here
// each lane keeps its own count, so a step costs it (gap + 1) / 2 mixes on average. Each turn of the loop is
// one BlockMix for the whole warp. A lane holds its X and a kept row, and advances
// that towards the row it wants; in a step's last turn it XORs X in first, and the result is its next X.
//
// A turn's bookkeeping has no branch, so that it fills the gaps in the mix's chain of dependent instructions.
#pragma once

#include "device/two_pipes.cuh"
#include "salsa/romix.cuh"

namespace ccminer {

/// Some hash of a warp needs a new row in most turns. With `SitOut` that hash idles for a turn while its row
/// arrives, instead of stalling the others: the better choice when no other warp can fill the wait.
template <bool SitOut>
class Staggered : public KeptRows<true> {
public:
    template <class Rows>
    CCM_DEVICE static void read(Rows& rows, const RomixArgs& args, std::uint32_t (&x)[Rows::kWords]) {
        Lane<Rows::kWords> lane{.steps_left = args.read.end - args.read.begin};
        // A step takes at least a turn, so the warp need not ask after each one whether it is done.
        while (const std::uint32_t turns = max_across_warp(lane.steps_left)) {
            CCM_UNROLL_BY(1)
            for (std::uint32_t turn = 0; turn < turns; ++turn) take_turn(rows, args.scratchpad, lane, x);
        }
    }

private:
    template <unsigned Words>
    struct Lane {
        std::uint32_t steps_left;
        std::int32_t turns_left = 0;  ///< in this step
        bool awaits_row = false;
        std::uint32_t row[Words] = {};
    };

    template <class Rows, unsigned Words>
    CCM_DEVICE static void take_turn(Rows& rows, const Scratchpad& scratchpad, Lane<Words>& lane,
                                     std::uint32_t (&x)[Words]) {
        const bool starts_step = lane.turns_left == 0 && lane.steps_left != 0;
        const std::uint32_t wanted = rows.index_word(x) & (scratchpad.n - 1);
        const std::uint32_t kept = scratchpad.by_gap.divide(wanted);
        const bool ended_wait = lane.turns_left == 1;
        if (starts_step) lane.turns_left = wanted - kept * scratchpad.gap + (SitOut ? 2 : 1);
        const bool ends_step = SitOut ? ended_wait : lane.turns_left == 1;

        if (SitOut) rows.receive(lane.row, lane.awaits_row);
        rows.request(starts_step ? kept : kNoRow);
        lane.awaits_row = starts_step;
        if (!SitOut) rows.receive(lane.row, lane.awaits_row);

        const std::uint32_t factor = ends_step ? hidden_factors.one : 0;
        CCM_UNROLL
        for (unsigned i = 0; i < Words; ++i) lane.row[i] ^= multiply_add(x[i], factor, 0);
        rows.mix(lane.row);
        CCM_UNROLL
        for (unsigned i = 0; i < Words; ++i) move_if(ends_step, x[i], lane.row[i], hidden_factors.one);

        lane.steps_left -= factor;
        lane.turns_left = max(lane.turns_left - 1, 0);
    }
};

}  // namespace ccminer
