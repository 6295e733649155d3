// The two ways to step through a run of nonces (see sliced_tables.h). A stepper lives in shared memory, one
// for each warp, and each thread touches only its own column of it.
#pragma once

#include "keccak/sliced_rounds.cuh"

namespace ccminer {

/// Inverts the registers that a thread's part of a Slices names: on the multiply pipe, which has little else
/// to do.
template <int Bits>
CCM_DEVICE void apply_flips(SlicedLane<Bits> (&lanes)[25], const SlicedLane<Bits>& flips) {
    CCM_UNROLL
    for (int z = 0; z < Bits; ++z) {
        CCM_UNROLL
        for (int i = 0; i < 25; ++i)
            invert_if(flips.bit[z], Slices::flag_of(i), lanes[i].bit[z], hidden_factors.minus_one);
    }
}

/// The XOR of `table[b]` over the bits b of the nonce that are in `among`. That is the same in the whole
/// warp, so its groups loop together.
template <int Bits>
CCM_DEVICE SlicedLane<Bits> sum_flips(const Slices (&table)[32], std::uint32_t nonce, std::uint32_t among) {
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

/// Skips the linear part of the first round. All runs start from one state, so this needs next to no memory.
template <int Bits>
class FirstChiStepper {
public:
    using Lane = SlicedLane<Bits>;
    static constexpr int kRoundsDone = 1;

    CCM_DEVICE void begin(const KeccakArgs& args, const SlicedRoundConstants<Bits>& /*constants*/,
                          std::uint32_t first) {
        first_[lane_index()] = first;
        flips_[lane_index()] = sum_flips<Bits>(args.tables->first_flips, first, ~args.shape.run_bits());
    }

    /// Read afresh at each call, since the rounds leave no register to keep it in.
    [[nodiscard]] CCM_DEVICE std::uint32_t first_nonce() const {
        return first_[reread_thread_index() % kLanes];
    }

    /// The state before the next chi.
    CCM_DEVICE void current(Lane (&moved)[25], const KeccakArgs& args) const {
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) moved[i] = Lane::load(args.tables->before_first_chi[i]);
        apply_flips(moved, flips_[lane_index()]);
    }

    CCM_DEVICE void advance(const KeccakArgs& args, unsigned step) {
        const Slices& change =
            args.tables->first_flips[args.shape.stepped_place[args.shape.changing_bit[step]]];
        flips_[lane_index()] = flips_[lane_index()] ^ Lane::load(change);
    }

private:
    Lane flips_[kLanes];  ///< from the table's state to the current step's
    std::uint32_t first_[kLanes];
};

/// Skips all of the first round and the linear part of the second. Each run has a first state of its own,
/// which it computes once and parks: 16 KiB for a warp.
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
        for (int i = 0; i < 25; ++i) parked_[i][lane_index()] = moved[i];
        flips_[lane_index()] = {};
        CCM_UNROLL
        for (unsigned k = 0; k < kSteppedBits; ++k)
            partner_flips_[k][lane_index()] =
                sum_flips<Bits>(args.tables->partner_flips[k], first, args.shape.partners[k]);
    }

    [[nodiscard]] CCM_DEVICE std::uint32_t first_nonce() const { return first_round_.first_nonce(); }

    CCM_DEVICE void current(Lane (&moved)[25], const KeccakArgs& /*args*/) const {
        const Lane flips = flips_[lane_index()];
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) moved[i] = parked_[i][lane_index()];
        apply_flips(moved, flips);
    }

    CCM_DEVICE void advance(const KeccakArgs& args, unsigned step) {
        flips_[lane_index()] = xor3(flips_[lane_index()], Lane::load(args.tables->second_flips[step]),
                                    partner_flips_[args.shape.changing_bit[step]][lane_index()]);
    }

private:
    FirstChiStepper<Bits> first_round_;
    Lane parked_[25][kLanes];
    Lane flips_[kLanes];  ///< from there to the current step
    Lane partner_flips_[kSteppedBits][kLanes];
};

}  // namespace ccminer
