// Device functions that all nonce scans use.
#pragma once

#include "device/scan_args.h"
#include "device/warp.cuh"
#include "util/portable.h"

namespace ccminer {

CCM_DEVICE void append(const NonceList& list, std::uint32_t nonce) {
    const std::uint32_t position = atomicAdd(list.count, 1U);
    if (position < list.capacity) list.nonces[position] = nonce;
}

/// Lists a filter's candidate. If the scan may stop early, it also records the lowest candidate so far.
CCM_DEVICE void append_candidate(const ScanArgs& scan, std::uint32_t nonce) {
    append(scan.found, nonce);
    if (scan.first_candidate != nullptr) atomicMax(scan.first_candidate, ~(nonce - scan.first_nonce));
}

/// Returns whether the scan may stop early and has found a candidate before this offset in its range.
CCM_DEVICE bool is_past_first_candidate(const ScanArgs& scan, std::uint32_t offset) {
    return scan.first_candidate != nullptr &&
           ~offset < *static_cast<const volatile std::uint32_t*>(scan.first_candidate);
}

CCM_DEVICE HeaderWords with_nonce(HeaderWords header, std::uint32_t nonce) {
    if (header.count == HeaderWords::kUsual) {
        header.word[HeaderWords::kUsual - 1] = nonce;
    } else {
        header.word[HeaderWords::kMax - 1] = nonce;
    }
    return header;
}

/// Returns whether the digest, which is eight little-endian words, is at most the target.
CCM_DEVICE bool meets(const std::uint32_t* digest, const TargetWords& target) {
    bool within = true;
    CCM_UNROLL
    for (int i = 0; i < 8; ++i)
        within = digest[i] < target.word[i] || (digest[i] == target.word[i] && within);
    return within;
}

}  // namespace ccminer
