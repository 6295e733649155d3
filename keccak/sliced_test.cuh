// A DigestFilter for 32 digests that are bit-sliced across a group of threads.
#pragma once

#include "keccak/sliced_lane.cuh"

namespace ccminer {

/// A count for each of 32 hashes: `bit[k]` holds bit k of all of them.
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

    /// The hashes whose count is less than the bound.
    [[nodiscard]] CCM_DEVICE std::uint32_t below(std::uint32_t bound) const {
        std::uint32_t less = 0;
        CCM_UNROLL
        for (int k = 0; k < kWidth; ++k) less = (bound >> k & 1) != 0 ? less | ~bit[k] : less & ~bit[k];
        return less;
    }
};

/// In the block's shared memory. Each thread of a group has its own column.
template <int Bits>
class SlicedFilter {
public:
    using Lane = SlicedLane<Bits>;

    /// Called by one whole group.
    CCM_DEVICE void fill(const DigestFilter& filter) {
        CCM_UNROLL
        for (int i = 0; i < kDigestLanes; ++i) {
            const Lane mask = Lane::spread(filter.mask[i]);
            const Lane value = Lane::spread(filter.value[i] & filter.mask[i]);
            factor_[i][Lane::column()] = Lane::make([&](int z) { return value.bit[z] | (mask.bit[z] & 1); });
            addend_[i][Lane::column()] = value;
            counted_[i][Lane::column()] = Lane::spread(filter.counted[i]).bit[0];
        }
    }

    /// Bit h is set if hash h fails. The whole group gets the same answer.
    [[nodiscard]] CCM_DEVICE std::uint32_t misses(const KeccakDigest<Lane>& digest,
                                                  unsigned min_zero_bytes) const {
        std::uint32_t misses = min_zero_bytes == 0 ? 0 : zero_bytes(digest).below(min_zero_bytes);
        CCM_UNROLL
        for (int i = 0; i < kDigestLanes; ++i) {
            const Lane wrong =
                multiply_add(digest[i], factor_[i][Lane::column()], addend_[i][Lane::column()]);
            CCM_UNROLL
            for (int z = 0; z < Bits; ++z) misses |= wrong.bit[z];
        }
        CCM_UNROLL
        for (int distance = 1; distance < static_cast<int>(Lane::kThreads); distance *= 2)
            misses |= __shfl_xor_sync(kAllLanes, misses, distance);
        return misses;
    }

private:
    static constexpr int kThreadsPerByte = 8 / Bits;

    [[nodiscard]] CCM_DEVICE SlicedCount zero_bytes(const KeccakDigest<Lane>& digest) const {
        SlicedCount count;
        CCM_UNROLL
        for (int i = 0; i < kDigestLanes; ++i) {
            std::uint32_t ones = 0;
            CCM_UNROLL
            for (int z = 0; z < Bits; ++z) ones |= digest[i].bit[z];
            CCM_UNROLL
            for (int distance = 1; distance < kThreadsPerByte; distance *= 2)
                ones |= __shfl_xor_sync(kAllLanes, ones, distance);
            count.add({{~ones & counted_[i][Lane::column()]}});
        }
        // That was one byte of each lane, which is at most 4 and has three bits. Each exchange doubles it.
        CCM_UNROLL
        for (int level = 0; level < 3; ++level) {
            SlicedCount other;
            CCM_UNROLL
            for (int k = 0; k < 3 + level; ++k)
                other.bit[k] = __shfl_xor_sync(kAllLanes, count.bit[k], kThreadsPerByte << level);
            count.add(other);
        }
        return count;
    }

    // The wrong hashes of a register x are x * factor + addend, which keeps the test off the ALU: 0 outside
    // the mask, x where the bit must be zero, and -x - 1, which is ~x, where it must be one.
    Lane factor_[kDigestLanes][Lane::kThreads];
    Lane addend_[kDigestLanes][Lane::kThreads];
    std::uint32_t counted_[kDigestLanes][Lane::kThreads];
};

}  // namespace ccminer
