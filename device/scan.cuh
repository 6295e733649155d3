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

/// If the filter found more than its list holds, the
/// count is passed on, so that the host sees the overflow.
template <class Hash>
__global__ void confirm(const ConfirmArgs args) {
    const std::uint32_t count = *args.candidates.count;
    if (count > args.candidates.capacity) {
        if (thread_index() == 0) *args.scan.found.count = count;
        return;
    }
    for (std::uint32_t i = thread_index(); i < count; i += thread_count()) {
        const std::uint32_t nonce = args.candidates.nonces[i];
        const HeaderWords header = with_nonce(args.scan.header, nonce);
        std::uint32_t digest[8];
        Hash::digest(reinterpret_cast<const std::uint8_t*>(header.word), 4 * header.count,
                     reinterpret_cast<std::uint8_t*>(digest), args.padding);
        if (meets(digest, args.scan.target)) append(args.scan.found, nonce);
    }
}

}  // namespace ccminer
