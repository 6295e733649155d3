// The steps that all nonce scans share.
#pragma once

#include "device/scan_args.h"
#include "device/warp.cuh"
#include "util/portable.h"

namespace ccminer {

CCM_DEVICE void append(const NonceList& list, std::uint32_t nonce) {
    const std::uint32_t position = atomicAdd(list.count, 1U);
    if (position < list.capacity) list.nonces[position] = nonce;
}

CCM_DEVICE HeaderWords with_nonce(HeaderWords header, std::uint32_t nonce) {
    if (header.count == HeaderWords::kUsual) {
        header.word[HeaderWords::kUsual - 1] = nonce;
    } else {
        header.word[HeaderWords::kMax - 1] = nonce;
    }
    return header;
}

/// `digest` is eight little-endian words.
CCM_DEVICE bool meets(const std::uint32_t* digest, const TargetWords& target) {
    bool within = true;
    CCM_UNROLL
    for (int i = 0; i < 8; ++i)
        within = digest[i] < target.word[i] || (digest[i] == target.word[i] && within);
    return within;
}

}  // namespace ccminer
