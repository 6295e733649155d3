// The conventional Keccak-256 filter, in which each thread holds all 25 Keccak lanes of one hash. Also the
// full check of a candidate, which follows this filter and the bit-sliced ones alike.
#pragma once

#include "device/scan.cuh"
#include "keccak/args.h"
#include "keccak/funnel_lane.cuh"

namespace ccminer {

/// Computes the nonce's digest, and returns whether it passes the search's DigestFilter.
template <class Lane>
CCM_DEVICE bool passes_filter(const KeccakSearch& search, std::uint32_t nonce,
                              KeccakDigest<std::uint64_t>& digest) {
    Lane state[25];
    KeccakDigest<Lane> lanes;
    absorb_nonce(state, search, Lane{} ^ std::uint64_t{nonce});
    search_digest(lanes, state, 0, search);
    CCM_UNROLL
    for (int i = 0; i < kDigestLanes; ++i) digest[i] = static_cast<std::uint64_t>(lanes[i]);
    return filter_misses(digest, search.filter) == 0;
}

template <class Lane, int MaxThreads>
__global__ void __launch_bounds__(MaxThreads) keccak_filter(const KeccakArgs args) {
    const ScanArgs& scan = args.scan;
    CCM_UNROLL_BY(1)
    for (std::uint32_t offset = thread_index(); offset < scan.nonce_count; offset += thread_count()) {
        if (is_past_first_candidate(scan, offset)) return;
        const std::uint32_t nonce = scan.first_nonce + offset;
        KeccakDigest<std::uint64_t> digest;
        if (passes_filter<Lane>(args.search, nonce, digest)) append_candidate(scan, nonce);
    }
}

/// The confirm kernel's check: the digest must pass the DigestFilter and also be at most the target.
struct ExactKeccak {
    CCM_DEVICE static bool is_hit(const KeccakArgs& args, std::uint32_t nonce) {
        const KeccakSearch& search = args.search;
        KeccakDigest<std::uint64_t> digest;
        if (!passes_filter<FunnelLane>(search, nonce, digest)) return false;
        std::uint32_t words[8];
        CCM_UNROLL
        for (int i = 0; i < 8; ++i)
            words[i] =
                static_cast<std::uint32_t>((digest[i / 2] & search.filter.counted[i / 2]) >> i % 2 * 32);
        std::uint32_t number[8];
        CCM_UNROLL
        for (int i = 0; i < 8; ++i) number[i] = args.is_big_endian ? swap_bytes(words[7 - i]) : words[i];
        return meets(number, args.scan.target);
    }
};

}  // namespace ccminer
