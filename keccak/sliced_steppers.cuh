// The two ways to step through a run of nonces (see stepping.h and sliced_tables.h). Each warp has one
// stepper in shared memory, and each thread touches only its own entries of it.
//
// begin() starts a run. For each step, current() then gives the state that enters the chi of round
// kRoundsDone, counting from 1, and advance() goes on to the next step.
#pragma once

#include "keccak/sliced_rounds.cuh"

namespace ccminer {

/// Inverts the registers whose flags are set in `flips`, which is this thread's part of a StateSlices. It
/// uses the multiply pipe, which has little else to do.
template <int Bits>
CCM_DEVICE void apply_flips(SlicedLane<Bits> (&lanes)[25], const SlicedLane<Bits>& flips) {
    CCM_UNROLL
    for (int z = 0; z < Bits; ++z) {
        CCM_UNROLL
        for (int i = 0; i < 25; ++i)
            invert_if(flips.bit[z], StateSlices::flag_of(i), lanes[i].bit[z], hidden_factors.minus_one);
    }
}

/// Returns the XOR of `table[b]` over the bits b that are set in both `nonce` and `among`. The loop follows
/// `among`, which is the same in the whole warp, so that the warp's groups do not diverge.
template <int Bits>
CCM_DEVICE SlicedLane<Bits> sum_flips(const StateSlices (&table)[32], std::uint32_t nonce,
                                      std::uint32_t among) {
    using Lane = SlicedLane<Bits>;
    Lane sum{};
    CCM_UNROLL_BY(1)
    for (; among != 0; among &= among - 1) {
        const int bit = __ffs(static_cast<int>(among)) - 1;
        const Lane flips = Lane::load(table[bit]);
        if ((nonce >> bit & 1) != 0) sum = sum ^ flips;
    }
    return sum;
}

/// Skips the linear part of the first round. All runs start from one state in the host's tables, so this
/// stepper needs very little shared memory.
template <int Bits>
class FirstChiStepper {
public:
    using Lane = SlicedLane<Bits>;
    static constexpr int kRoundsDone = 1;

    CCM_DEVICE void begin(const KeccakArgs& args, const SlicedRoundConstants<Bits>& /*constants*/,
                          std::uint32_t first) {
        first_[warp_lane()] = first;
        flips_[warp_lane()] = sum_flips<Bits>(args.tables->first_flips, first, ~args.shape.run_bits());
    }

    /// Returns the run's lowest nonce. It is loaded at each call, since the rounds leave no register to keep
    /// it in.
    [[nodiscard]] CCM_DEVICE std::uint32_t first_nonce() const {
        return first_[reread_thread_index() % kWarpSize];
    }

    /// Sets `moved` to the current step's state before the first chi.
    CCM_DEVICE void current(Lane (&moved)[25], const KeccakArgs& args) const {
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) moved[i] = Lane::load(args.tables->before_first_chi[i]);
        apply_flips(moved, flips_[warp_lane()]);
    }

    CCM_DEVICE void advance(const KeccakArgs& args, unsigned step) {
        const StateSlices& change =
            args.tables->first_flips[args.shape.stepped_place[args.shape.changing_bit[step]]];
        flips_[warp_lane()] = flips_[warp_lane()] ^ Lane::load(change);
    }

private:
    Lane flips_[kWarpSize];  ///< where the current step's state differs from the table's
    std::uint32_t first_[kWarpSize];
};

/// Skips all of the first round and the linear part of the second. Each run has its own first state, which
/// the stepper computes once and keeps in shared memory. That takes 16 KiB for a warp.
template <int Bits>
class SecondChiStepper {
public:
    using Lane = SlicedLane<Bits>;
    static constexpr int kRoundsDone = 2;

    CCM_DEVICE void begin(const KeccakArgs& args, const SlicedRoundConstants<Bits>& constants,
                          std::uint32_t first) {
        Lane moved[25];
        Lane state[25];
        first_round_.begin(args, constants, first);
        first_round_.current(moved, args);
        end_sliced_round(state, moved, constants[0]);
        begin_sliced_round<kOnePassOrder<kRoundsDone>>(moved, state);
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) parked_[i][warp_lane()] = moved[i];
        flips_[warp_lane()] = {};
        CCM_UNROLL
        for (unsigned k = 0; k < kSteppedBits; ++k)
            partner_flips_[k][warp_lane()] =
                sum_flips<Bits>(args.tables->partner_flips[k], first, args.shape.partners[k]);
    }

    [[nodiscard]] CCM_DEVICE std::uint32_t first_nonce() const { return first_round_.first_nonce(); }

    CCM_DEVICE void current(Lane (&moved)[25], const KeccakArgs& /*args*/) const {
        const Lane flips = flips_[warp_lane()];
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) moved[i] = parked_[i][warp_lane()];
        apply_flips(moved, flips);
    }

    CCM_DEVICE void advance(const KeccakArgs& args, unsigned step) {
        flips_[warp_lane()] = xor3(flips_[warp_lane()], Lane::load(args.tables->second_flips[step]),
                                   partner_flips_[args.shape.changing_bit[step]][warp_lane()]);
    }

private:
    FirstChiStepper<Bits> first_round_;
    Lane parked_[25][kWarpSize];  ///< the run's first state, before the second chi
    Lane flips_[kWarpSize];       ///< where the current step's state differs from that
    Lane partner_flips_[kSteppedBits]
                       [kWarpSize];  ///< what this run's partners add to each stepped bit's flips
};

}  // namespace ccminer
