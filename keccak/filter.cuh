// The conventional Keccak-256 nonce scan: each thread holds the 25 lanes of one hash.
#pragma once

#include "device/scan.cuh"
#include "keccak/rounds.h"

namespace ccminer {

/// The nonce is this lane's upper half.
constexpr int kNonceLane = 9;
/// The digest's most significant 64 bits.
constexpr int kTopDigestLane = 3;

/// Lane `i` of the padded 80-byte header with a zero nonce.
CCM_DEVICE std::uint64_t padded_header_lane(const HeaderWords& header, int i) {
    if (i < kNonceLane) return std::uint64_t{header.word[2 * i + 1]} << 32 | header.word[2 * i];
    if (i == kNonceLane) return header.word[2 * i];
    return i == 10 ? 1 : i == 16 ? std::uint64_t{1} << 63 : 0;
}

template <class Lane, int MaxThreads>
__global__ void __launch_bounds__(MaxThreads) keccak_filter(const FilterArgs args) {
    const ScanArgs& scan = args.scan;
    CCM_UNROLL_BY(1)
    for (std::uint32_t offset = thread_index(); offset < scan.nonce_count; offset += thread_count()) {
        const std::uint32_t nonce = scan.first_nonce + offset;
        Lane state[25];
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) state[i] = Lane{} ^ padded_header_lane(scan.header, i);
        state[kNonceLane] = state[kNonceLane] ^ (std::uint64_t{nonce} << 32);
        keccak_permute(state);
        if ((static_cast<std::uint64_t>(state[kTopDigestLane]) & args.zero_bits) == 0)
            append(scan.found, nonce);
    }
}

}  // namespace ccminer
