// The bit-sliced Keccak-256 filter (read sliced_lane.cuh first). A conventional round is 122 logic
// instructions and 58 shifts, all on the ALU. Bit-sliced, the shifts become shuffles, which run on another
// pipe. Each group of threads hashes 32 nonces at once. It steps through a run of 1024 nonces
// (sliced_tables.h) without computing the start of each hash.
//
// With four bits of each Keccak lane in a thread, a round takes 46 shuffles for each hash, and a thread needs
// about 160 registers. With two bits it takes 52 shuffles, and a thread needs 105 registers.
#pragma once

#include "device/scan.cuh"
#include "keccak/sliced_match.cuh"
#include "keccak/sliced_steppers.cuh"

namespace ccminer {

/// The start of the block's shared memory. One stepper for each warp follows it.
template <int Bits>
struct SlicedConstants {
    SlicedFilter<Bits> filter;
    SlicedRoundConstants<Bits> rounds;
};

/// Returns the offset of a run's lowest nonce. That is the run's number with a zero inserted at each of
/// `run_bits`, the bits that vary within a run.
CCM_DEVICE std::uint32_t first_of_run(std::uint32_t run, std::uint32_t run_bits) {
    CCM_UNROLL_BY(1)
    for (; run_bits != 0; run_bits &= run_bits - 1) run += run & (run_bits | (0 - run_bits));
    return run;
}

/// Lists as candidates those of the 32 hashes whose bit in `misses` is clear and whose nonce is in the range.
/// `lowest` is the nonce of hash 0.
template <int Bits>
CCM_DEVICE void append_sliced(const KeccakArgs& args, std::uint32_t lowest, std::uint32_t misses) {
    // If this loop is not unrolled, the compiler can no longer tell that the warp converges again after it.
    CCM_UNROLL
    for (unsigned first_hash = 0; first_hash < 32; first_hash += SlicedLane<Bits>::kThreads) {
        const unsigned hash = first_hash + SlicedLane<Bits>::column();
        const std::uint32_t nonce = lowest + args.shape.hash_nonce[hash];
        if ((misses >> hash & 1) == 0 && nonce - args.scan.first_nonce < args.scan.nonce_count)
            append_candidate(args.scan, nonce);
    }
}

/// Hashes this block's runs. `IsOnePass` says that each hash takes a single permutation.
template <bool IsOnePass, template <int> class Stepper, int Bits>
CCM_DEVICE void step_through_runs(const KeccakArgs& args, const SlicedConstants<Bits>& constants,
                                  Stepper<Bits>& stepper) {
    using Lane = SlicedLane<Bits>;
    constexpr int kRoundsDone = Stepper<Bits>::kRoundsDone;
    const ScanArgs& scan = args.scan;
    const RunShape& shape = args.shape;

    // The range is widened to whole spans (see RunShape), and append_sliced drops the nonces that this adds.
    const std::uint32_t start = scan.first_nonce & ~(shape.span - 1);
    const std::uint32_t run_count =
        (((scan.first_nonce - start + scan.nonce_count - 1) | (shape.span - 1)) + 1) / kRunNonces;
    const unsigned groups = blockDim.x / Lane::kThreads;
    // The loop's bounds are the same in the whole block, which shows the compiler that the shuffles never
    // diverge.
    CCM_UNROLL_BY(1)
    for (std::uint32_t run = blockIdx.x * groups; run < run_count; run += gridDim.x * groups) {
        const std::uint32_t first =
            start + first_of_run(run + threadIdx.x / Lane::kThreads, shape.run_bits());
        // A run that begins before the range does counts as offset 0.
        const std::uint32_t offset = first - start < scan.first_nonce - start ? 0 : first - scan.first_nonce;
        if (!__any_sync(kFullMask, !is_past_first_candidate(scan, offset))) return;
        stepper.begin(args, constants.rounds, first);
        CCM_UNROLL_BY(1)
        for (unsigned step = 0; step < kRunSteps; ++step) {
            Lane moved[25];
            stepper.current(moved, args);
            stepper.advance(args, step);
            // A step is skipped if all of the warp's nonces in it lie outside the range.
            const std::uint32_t highest =
                stepper.first_nonce() + shape.step_nonce[step] + shape.parallel_bits;
            if (!__any_sync(kFullMask, highest - scan.first_nonce < scan.nonce_count + shape.parallel_bits))
                continue;

            Lane state[25];
            end_sliced_round(state, moved, constants.rounds[kRoundsDone - 1]);
            sliced_passes<IsOnePass, kRoundsDone>(state, args, constants.rounds);
            const std::uint32_t misses = constants.filter.misses(state, constants.rounds[kLastRound], args);
            if (misses != ~0U)
                append_sliced<Bits>(args, stepper.first_nonce() + shape.step_nonce[step], misses);
        }
    }
}

template <template <int> class Stepper, int Bits, int MaxThreads>
__global__ void __launch_bounds__(MaxThreads) keccak_sliced_filter(const KeccakArgs args) {
    auto& constants = *reinterpret_cast<SlicedConstants<Bits>*>(block_shared());
    auto& stepper = reinterpret_cast<Stepper<Bits>*>(&constants + 1)[threadIdx.x / kWarpSize];
    if (threadIdx.x < SlicedLane<Bits>::kThreads) {
        constants.filter.fill(args.search.filter);
        constants.rounds.fill();
    }
    __syncthreads();

    // Most searches take a single permutation. They get their own copy of the loop, which needs fewer
    // registers.
    if (args.pass_count == 1) {
        step_through_runs<true>(args, constants, stepper);
    } else {
        step_through_runs<false>(args, constants, stepper);
    }
}

}  // namespace ccminer
