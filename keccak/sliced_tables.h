// The tables with which the bit-sliced kernels step from nonce to nonce (read stepping.h first). The host
// computes them once for each message. To "spread" a value is to put it into bit-sliced form
// (sliced_lane.cuh).
#pragma once

#include <span>
#include <vector>

#include "keccak/stepping.h"

namespace ccminer {

/// A run is the 1024 nonces that a group of threads hashes in 32 steps of 32 nonces each. The steps count
/// through five of the nonce's bits, and change one of them at a time.
constexpr unsigned kSteppedBits = 5;
constexpr unsigned kRunSteps = 1 << kSteppedBits;
constexpr unsigned kRunNonces = 32 * kRunSteps;
/// The fewest threads in a group.
constexpr unsigned kRunThreads = 16;
/// The ten bits in which a run's nonces differ are all below this bit, wherever the nonce lies in its block.
constexpr unsigned kRunBitsEnd = 15;

/// Which ten bits of the nonce vary within a run. No stepped bit is a partner of a parallel bit, so a step
/// flips the same bits of the state in all 32 hashes.
struct RunShape {
    std::uint32_t parallel_bits = 0;  ///< the five bits that differ between the 32 hashes in a register
    std::uint32_t stepped_bits = 0;   ///< the five bits that follow a Gray code from step to step
    /// The least power of two above all ten bits. An aligned range of this many nonces consists of whole
    /// runs.
    std::uint32_t span = 0;

    std::uint32_t hash_nonce[32] = {};               ///< the parallel bits of each hash in a register
    std::uint32_t step_nonce[kRunSteps] = {};        ///< the stepped bits at each step
    std::uint32_t changing_bit[kRunSteps] = {};      ///< which stepped bit, 0 to 4, changes after each step
    std::uint32_t stepped_place[kSteppedBits] = {};  ///< each stepped bit's position in the nonce
    std::uint32_t partners[kSteppedBits] = {};       ///< each one's partners among the run's fixed bits

    [[nodiscard]] CCM_SHARED std::uint32_t run_bits() const { return parallel_bits | stepped_bits; }
};

/// One lane of 32 hashes. Bit h of `bit[z]` is bit z of the lane in hash h.
struct alignas(16) SpreadLane {
    std::uint32_t bit[64];
};

/// One state, transposed: `slice[z]` holds bit z of all 25 lanes.
struct alignas(16) StateSlices {
    std::uint32_t slice[64];

    /// Returns the bit of a slice that belongs to the lane. Each byte holds seven lanes, since one
    /// instruction can unpack a byte into a thread's seven predicate registers.
    CCM_SHARED static constexpr std::uint32_t flag_of(int lane) { return 1U << (lane / 7 * 8 + lane % 7); }
};

/// A KeccakPass in bit-sliced form.
struct SlicedPass {
    SpreadLane digest_mask[kLinkLanes];  ///< Each word is 1 or 0, for the kernel to multiply by.
    SpreadLane block[kRateLanes];
};

/// Four of a filter's alternative patterns in bit-sliced form.
///
/// For a register x, the kernel computes x * factor + addend on the multiply pipe. The result is the mask of
/// the hashes in which that bit breaks the pattern. It is 0 outside the pattern's mask, x where the bit must
/// be zero, and -x - 1, which is ~x, where the bit must be one.
///
/// At nibble n of a lane, slot s holds pattern s ^ (n % 4). In that order, threads can exchange their results
/// for all four patterns in three shuffles.
struct SlicedAlternatives {
    static constexpr unsigned kSlots = 4;

    SpreadLane factor[kDigestLanes][kSlots];
    SpreadLane addend[kDigestLanes][kSlots];
};

struct SlicedTables {
    /// The state that enters the first chi, for the 32 nonces that have only parallel bits.
    SpreadLane before_first_chi[25];
    /// The bits that each bit of the nonce flips in that state.
    StateSlices first_flips[32];
    /// The bits that each step flips in the state that enters the second chi, if the changing bit's partners
    /// outside the stepped bits are zero.
    StateSlices second_flips[kRunSteps];
    /// The bits that a step flips in addition for each such partner that is one. The indexes are the stepped
    /// bit and the partner's position in the nonce.
    StateSlices partner_flips[kSteppedBits][32];
};

/// Returns the shape of the search's runs, which depends on where the nonce lies in its block.
[[nodiscard]] RunShape plan_runs(const KeccakSearch& search);
void fill_sliced_tables(SlicedTables& tables, const KeccakSearch& search, const RunShape& shape);
[[nodiscard]] SlicedPass spread_pass(const KeccakPass& pass);
/// Returns the patterns in groups of four. The last pattern is repeated to fill the last group.
[[nodiscard]] std::vector<SlicedAlternatives> spread_alternatives(std::span<const LanePattern> patterns);
/// Returns a mask of the digest lanes in which the filter should compare the patterns. The confirm kernel
/// checks every lane anyway. So a lane is left out if no pattern uses it, or if at most one nonce in 2^26
/// gets through without it.
[[nodiscard]] std::uint32_t lanes_worth_comparing(std::span<const LanePattern> patterns);

}  // namespace ccminer
