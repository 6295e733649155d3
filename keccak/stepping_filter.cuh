// The bit-sliced scan, without most of its first two rounds.
//
// Only chi is not linear, and in the first round it multiplies two bits of the nonce only if they are 9 or 17
// places apart. So within a run of 512 nonces, changing a bit of the nonce always flips the same bits of the
// state that enters the second chi. A group computes that state for the run's first 32 nonces and parks it in
// shared memory. It then steps through the run in Gray-code order, and flips each register where it must: on
// the multiply pipe, which has nothing else to do.
//
// As in sliced_filter.cuh, a thread holds four bits of every lane, each for 32 nonces.
#pragma once

#include "device/two_pipes.cuh"
#include "keccak/device.h"
#include "keccak/sliced_rounds.cuh"

namespace ccminer {

using NibbleLane = SlicedLane<4>;

/// Bits 0 to 4 of the nonce vary within a register, and bits 5 to 8 from step to step.
constexpr unsigned kFirstSteppedBit = 5;
constexpr unsigned kSteppedBits = 4;
static_assert(kRunNonces == 1 << (kFirstSteppedBit + kSteppedBits));

/// One bit for each of a thread's 100 registers. Seven lie in each byte, which one instruction unpacks into
/// the seven predicates.
struct alignas(16) Flips {
    std::uint32_t word[4];

    CCM_DEVICE static constexpr int word_of(int i) { return i / 28; }
    CCM_DEVICE static constexpr int bit_of(int i) { return i % 28 / 7 * 8 + i % 7; }

    CCM_DEVICE void toggle(const Flips& other) {
        CCM_UNROLL
        for (int i = 0; i < 4; ++i) word[i] ^= other.word[i];
    }

    CCM_DEVICE void apply(NibbleLane (&lanes)[25]) const {
        CCM_UNROLL
        for (int i = 0; i < 100; ++i)
            invert_if(word[word_of(i)], 1U << bit_of(i), lanes[i / 4].bit[i % 4], hidden_factors.minus_one);
    }
};

/// What each stepped bit flips. That depends on the header, and on the two bits that it is multiplied by.
class FlipTable {
public:
    /// Called by the whole block.
    CCM_DEVICE void fill(const HeaderWords& header) {
        for (unsigned i = threadIdx.x; i < 4 * kSteppedBits * NibbleLane::kThreads; i += blockDim.x) {
            const unsigned partners = i / NibbleLane::kThreads % 4;
            const unsigned step = i / NibbleLane::kThreads / 4;
            const std::uint32_t bit = 1U << (kFirstSteppedBit + step);
            const std::uint32_t nonce = bit * (partners % 2 << kNear | partners / 2 << kFar);
            Flips flips = before_second_chi(header, nonce);
            flips.toggle(before_second_chi(header, nonce | bit));
            flips_[step][partners][NibbleLane::column()] = flips;
        }
    }

    CCM_DEVICE const Flips& of(unsigned step, std::uint32_t nonce) const {
        nonce >>= kFirstSteppedBit + step;
        return flips_[step][(nonce >> kNear & 1) | (nonce >> kFar & 1) << 1][NibbleLane::column()];
    }

private:
    static constexpr unsigned kNear = 9;
    static constexpr unsigned kFar = 17;

    /// This thread's bits of one nonce's state.
    CCM_DEVICE static Flips before_second_chi(const HeaderWords& header, std::uint32_t nonce) {
        std::uint64_t state[25];
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) state[i] = padded_header_lane(header, i);
        state[kNonceLane] ^= std::uint64_t{nonce} << 32;
        keccak_round(state, keccak_constant(0));
        std::uint64_t moved[25];
        keccak_move_lanes<0, 25>(moved, state, KeccakColumns<std::uint64_t>(state));

        Flips bits{};
        CCM_UNROLL
        for (int i = 0; i < 100; ++i) {
            const auto own = static_cast<std::uint32_t>(moved[i / 4] >> NibbleLane::first_position());
            bits.word[Flips::word_of(i)] |= (own >> i % 4 & 1) << Flips::bit_of(i);
        }
        return bits;
    }

    Flips flips_[kSteppedBits][4][NibbleLane::kThreads];
};

struct SteppingTables {
    SlicedTable<4> sliced;
    FlipTable flips;
};

/// A warp's runs. Each thread touches only its own column.
struct ParkedRuns {
    NibbleLane first_state[25][kLanes];
    Flips flips[kLanes];  ///< from there to the current step

    CCM_DEVICE void begin(const SlicedTable<4>& table, std::uint32_t first) {
        NibbleLane state[25];
        first_sliced_round(state, table, first);
        NibbleLane moved[25];
        begin_sliced_round(moved, state);
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) first_state[i][lane_index()] = moved[i];
        flips[lane_index()] = {};
    }

    /// The state after the second round.
    CCM_DEVICE void current(NibbleLane (&state)[25], const SlicedTable<4>& table) const {
        const Flips own = flips[lane_index()];
        NibbleLane moved[25];
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) moved[i] = first_state[i][lane_index()];
        own.apply(moved);
        end_sliced_round(state, moved, table.constant_of(1));
    }
};

template <int MaxThreads>
__global__ void __launch_bounds__(MaxThreads) keccak_stepping_filter(const FilterArgs args) {
    constexpr unsigned kSteps = 1 << kSteppedBits;
    const ScanArgs& scan = args.scan;

    auto& tables = *reinterpret_cast<SteppingTables*>(block_shared());
    auto& runs = reinterpret_cast<ParkedRuns*>(&tables + 1)[threadIdx.x / kLanes];
    if (__any_sync(kAllLanes, threadIdx.x == 0)) tables.sliced.fill(args);
    tables.flips.fill(scan.header);
    __syncthreads();

    const std::uint32_t skipped = scan.first_nonce % kRunNonces;
    const std::uint32_t run_count = (skipped + scan.nonce_count + kRunNonces - 1) / kRunNonces;
    const unsigned groups = blockDim.x / NibbleLane::kThreads;
    // The loop's bounds are the block's, which lets the compiler see that the shuffles never diverge.
    CCM_UNROLL_BY(1)
    for (std::uint32_t run = blockIdx.x * groups; run < run_count; run += gridDim.x * groups) {
        const std::uint32_t first =
            scan.first_nonce - skipped + (run + threadIdx.x / NibbleLane::kThreads) * kRunNonces;
        runs.begin(tables.sliced, first);
        CCM_UNROLL_BY(1)
        for (unsigned step = 0; step < kSteps; ++step) {
            NibbleLane state[25];
            runs.current(state, tables.sliced);
            // The Gray code changes the bit at which counting on stops carrying.
            const unsigned changes = __ffs(static_cast<int>((step + 1) | kSteps / 2)) - 1;
            runs.flips[lane_index()].toggle(tables.flips.of(changes, first));
            append_sliced<4>(scan, first + 32 * (step ^ step / 2), sliced_misses<2, 1>(state, tables.sliced));
        }
    }
}

}  // namespace ccminer
