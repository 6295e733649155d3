// Decides which of 32 bit-sliced hashes match a DigestFilter: its pattern, its count of zero bytes, and its
// list of alternative patterns. This code also computes Keccak's last round. If the filter has no
// alternatives, it computes only the digest lanes that the filter needs.
//
// Results are masks in which bit h stands for hash h. A "miss" is a hash that does not match.
#pragma once

#include "keccak/sliced_rounds.cuh"

namespace ccminer {

/// A counter for each of 32 hashes: `bit[k]` holds bit k of all the counters.
struct SlicedCount {
    static constexpr int kWidth = 6;

    std::uint32_t bit[kWidth] = {};

    CCM_DEVICE void add(const SlicedCount& other) {
        std::uint32_t carry = 0;
        CCM_UNROLL
        for (int k = 0; k < kWidth; ++k) {
            const std::uint32_t differ = bit[k] ^ other.bit[k];
            bit[k] = differ ^ carry;
            carry = (differ & carry) | (~differ & other.bit[k]);
        }
    }

    /// Returns the mask of the hashes whose count is less than the bound.
    [[nodiscard]] CCM_DEVICE std::uint32_t below(std::uint32_t bound) const {
        std::uint32_t less = 0;
        CCM_UNROLL
        for (int k = 0; k < kWidth; ++k) less = (bound >> k & 1) != 0 ? less | ~bit[k] : less & ~bit[k];
        return less;
    }
};

/// A DigestFilter in bit-sliced form. It lies in the block's shared memory, with a column for each thread of
/// a group.
template <int Bits>
class SlicedFilter {
public:
    using Lane = SlicedLane<Bits>;

    /// All threads of one group call this together, before any thread calls misses().
    CCM_DEVICE void fill(const DigestFilter& filter) {
        CCM_UNROLL
        for (int i = 0; i < kDigestLanes; ++i) {
            const Lane mask = Lane::spread(filter.pattern.mask[i]);
            const Lane value = Lane::spread(filter.pattern.value[i] & filter.pattern.mask[i]);
            factor_[i][Lane::column()] = Lane::make([&](int z) { return value.bit[z] | (mask.bit[z] & 1); });
            addend_[i][Lane::column()] = value;
            counted_[i][Lane::column()] = Lane::spread(filter.counted[i]).bit[0];
        }
    }

    /// Returns the mask of the hashes that do not pass the filter. The whole group gets the same answer.
    /// `state` is the one before the last round, and `last_constant` is this thread's part of that round's
    /// constant.
    [[nodiscard]] CCM_DEVICE std::uint32_t misses(const Lane (&state)[25], std::uint32_t last_constant,
                                                  const KeccakArgs& args) const {
        const DigestFilter& filter = args.search.filter;
        const KeccakColumns columns(state);
        std::uint32_t misses = 0;
        SlicedCount zero_bytes;
        static_for<0, kDigestLanes>([&](auto index) {
            constexpr int kI = decltype(index)::value;
            if ((filter.needed_lanes >> kI & 1) == 0) return;
            Lane lane = digest_lane<kI>(state, columns);
            if (kI == 0) add_round_constant(lane, last_constant);
            const Lane wrong = multiply_add(lane, factor_[kI][Lane::column()], addend_[kI][Lane::column()]);
            misses |= any_bit(wrong);
            if (filter.min_zero_bytes != 0)
                zero_bytes.add({{~merge<kThreadsPerByte>(any_bit(lane)) & counted_[kI][Lane::column()]}});
        });
        if (filter.min_zero_bytes != 0) misses |= sum_over_bytes(zero_bytes).below(filter.min_zero_bytes);
        if (filter.alternative_count != 0) {
            Lane moved[25];
            Lane row[25];
            keccak_move_lanes<0, 5>(moved, state, columns);
            keccak_chi<0, kDigestLanes>(row, moved);
            add_round_constant(row[0], last_constant);
            misses |= misses_of_all_alternatives(row, args);
        }
        return merge<Lane::kThreads>(misses);
    }

private:
    static constexpr int kThreadsPerByte = 8 / Bits;

    /// Returns lane I of the digest, before iota. Chi needs only three lanes for it.
    template <int I>
    CCM_DEVICE static Lane digest_lane(const Lane (&state)[25], const KeccakColumns<Lane>& columns) {
        Lane moved[25];
        static_for<I, I + 3>([&](auto i) {
            constexpr int kLane = decltype(i)::value % 5;
            keccak_move_lanes<kLane, kLane + 1>(moved, state, columns);
        });
        return xor_and_not(moved[I], moved[(I + 1) % 5], moved[(I + 2) % 5]);
    }

    /// Returns the mask of the hashes that match none of the alternatives. It compares four at a time.
    CCM_DEVICE static std::uint32_t misses_of_all_alternatives(const Lane* digest, const KeccakArgs& args) {
        constexpr unsigned kSlots = SlicedAlternatives::kSlots;
        constexpr int kNibble = 4 / Bits;  // the threads that hold four bits of a lane
        std::uint32_t of_all = ~0U;
        CCM_UNROLL_BY(1)
        for (std::uint32_t first = 0; first < args.search.filter.alternative_count; first += kSlots) {
            const SlicedAlternatives& four = args.sliced_alternatives[first / kSlots];
            std::uint32_t misses[kSlots] = {};
            CCM_UNROLL
            for (int i = 0; i < kDigestLanes; ++i) {
                if ((args.alternative_lanes >> i & 1) == 0) continue;
                CCM_UNROLL
                for (unsigned slot = 0; slot < kSlots; ++slot) {
                    misses[slot] |= any_bit(multiply_add(digest[i], Lane::load(four.factor[i][slot]),
                                                         Lane::load(four.addend[i][slot])));
                }
            }
            // Each thread now collects the whole group's misses for the pattern in its own slot 0.
            misses[0] |= __shfl_xor_sync(kFullMask, misses[1], kNibble);
            misses[2] |= __shfl_xor_sync(kFullMask, misses[3], kNibble);
            misses[0] |= __shfl_xor_sync(kFullMask, misses[2], 2 * kNibble);
            of_all &= merge<Lane::kThreads, 4 * kNibble>(merge<kNibble>(misses[0]));
        }
        // Each thread holds the result for only every fourth pattern. The threads of four neighbouring
        // nibbles together hold them all, so a hash is a miss only if it is a miss for each of those threads.
        return ~merge<4 * kNibble, kNibble>(~of_all);
    }

    /// Returns the mask of the hashes in which any of this thread's bits of the lane is set.
    CCM_DEVICE static std::uint32_t any_bit(const Lane& lane) {
        std::uint32_t any = 0;
        CCM_UNROLL
        for (int z = 0; z < Bits; ++z) any |= lane.bit[z];
        return any;
    }

    /// Divides the warp into sets of `Threads` neighbouring threads. Returns the OR of `hashes` over those in
    /// the caller's set that are a multiple of `Spacing` away from it.
    template <int Threads, int Spacing = 1>
    CCM_DEVICE static std::uint32_t merge(std::uint32_t hashes) {
        CCM_UNROLL
        for (int distance = Spacing; distance < Threads; distance *= 2)
            hashes |= __shfl_xor_sync(kFullMask, hashes, distance);
        return hashes;
    }

    /// Returns the total of the counts for all eight byte positions. A thread has counted one byte of each of
    /// four lanes, so its count fits into three bits. Each exchange adds one bit to that.
    CCM_DEVICE static SlicedCount sum_over_bytes(SlicedCount count) {
        CCM_UNROLL
        for (int level = 0; level < 3; ++level) {
            SlicedCount other;
            CCM_UNROLL
            for (int k = 0; k < 3 + level; ++k)
                other.bit[k] = __shfl_xor_sync(kFullMask, count.bit[k], kThreadsPerByte << level);
            count.add(other);
        }
        return count;
    }

    // The filter's main pattern, in the form that SlicedAlternatives explains.
    Lane factor_[kDigestLanes][Lane::kThreads];
    Lane addend_[kDigestLanes][Lane::kThreads];
    std::uint32_t counted_[kDigestLanes][Lane::kThreads];  ///< all ones unless the thread's byte is ignored
};

}  // namespace ccminer
