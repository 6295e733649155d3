// What the bit-sliced kernels read to step from nonce to nonce (stepping.h). The host works it out once for
// each message.
#pragma once

#include <span>
#include <vector>

#include "keccak/stepping.h"

namespace ccminer {

/// A run is the 1024 nonces that a group of threads hashes in 32 steps of 32 each.
constexpr unsigned kSteppedBits = 5;
constexpr unsigned kRunSteps = 1 << kSteppedBits;
constexpr unsigned kRunNonces = 32 * kRunSteps;
/// A group has at least so many threads.
constexpr unsigned kRunThreads = 16;
/// A run's nonces differ in ten bits, all of them below this one wherever the nonce lies in its block.
constexpr unsigned kRunBitsEnd = 15;

/// Which of the nonce's bits vary how. No stepped bit is the partner of a parallel one.
struct RunShape {
    std::uint32_t parallel_bits = 0;  ///< five, which differ between the hashes in a register
    std::uint32_t stepped_bits = 0;   ///< five, which follow a Gray code
    std::uint32_t span = 0;           ///< the power of two above all ten, which holds whole runs

    std::uint32_t hash_nonce[32] = {};               ///< the parallel bits of each hash in a register
    std::uint32_t step_nonce[kRunSteps] = {};        ///< the stepped bits at each step
    std::uint32_t changing_bit[kRunSteps] = {};      ///< which of them changes after each step
    std::uint32_t stepped_place[kSteppedBits] = {};  ///< where each lies in the nonce
    std::uint32_t partners[kSteppedBits] = {};       ///< of each, among the bits that stay fixed in a run

    [[nodiscard]] CCM_SHARED std::uint32_t run_bits() const { return parallel_bits | stepped_bits; }
};

/// One lane of 32 hashes. Bit h of `bit[z]` is bit z of the lane in hash h.
struct alignas(16) SpreadLane {
    std::uint32_t bit[64];
};

/// One state, transposed: `slice[z]` holds bit z of all 25 lanes.
struct alignas(16) Slices {
    std::uint32_t slice[64];

    /// Seven lanes lie in each byte, which one instruction unpacks into a thread's seven predicates.
    CCM_SHARED static constexpr std::uint32_t flag_of(int lane) { return 1U << (lane / 7 * 8 + lane % 7); }
};

/// A KeccakPass, spread.
struct SlicedPass {
    SpreadLane taken[kLinkLanes];  ///< 1 or 0, to multiply by
    SpreadLane block[kRateLanes];
};

/// Four of a filter's alternatives, spread.
///
/// The hashes in which a register x breaks a pattern are x * factor + addend, which keeps the comparison off
/// the ALU: 0 outside the mask, x where the bit must be zero, and -x - 1, which is ~x, where it must be one.
///
/// At nibble n of a lane, slot s holds pattern s ^ (n % 4). Threads can then trade their results for all four
/// patterns in three shuffles.
struct SlicedAlternatives {
    static constexpr unsigned kSlots = 4;

    SpreadLane factor[kDigestLanes][kSlots];
    SpreadLane addend[kDigestLanes][kSlots];
};

struct SlicedTables {
    /// The state that enters the first chi, for the 32 nonces that have only parallel bits.
    SpreadLane before_first_chi[25];
    /// What each bit of the nonce flips there.
    Slices first_flips[32];
    /// What each step flips in the state that enters the second chi, if the changing bit's partners are zero.
    Slices second_flips[kRunSteps];
    /// What each partner that is one flips besides, by stepped bit and the partner's place in the nonce.
    Slices partner_flips[kSteppedBits][32];
};

[[nodiscard]] RunShape plan_runs(const KeccakSearch& search);
void fill_sliced_tables(SlicedTables& tables, const KeccakSearch& search, const RunShape& shape);
[[nodiscard]] SlicedPass spread_pass(const KeccakPass& pass);
/// The last pattern is repeated to fill the last group of four.
[[nodiscard]] std::vector<SlicedAlternatives> spread_alternatives(std::span<const LanePattern> patterns);
/// Returns a bit for each lane in which the filter should compare the patterns. It leaves out lanes as long
/// as very few nonces get through without them, since the second kernel checks every lane anyway.
[[nodiscard]] std::uint32_t lanes_worth_comparing(std::span<const LanePattern> patterns);

}  // namespace ccminer
