// BLAKE-256 nonce scan. Each thread holds one hash's 16 working words. The host has compressed the header's
// first block, and the compiler hoists what all nonces share and drops what the top digest word does not
// need.
#pragma once

#include "blake/rounds.h"
#include "device/scan.cuh"

namespace ccminer {

template <int Rounds, class Ops>
__global__ void __launch_bounds__(1024) blake_filter(const FilterArgs args) {
    constexpr std::uint32_t kHeaderBits = 640;
    const ScanArgs& scan = args.scan;
    const std::uint32_t zero_bits = swap_bytes(static_cast<std::uint32_t>(args.zero_bits >> 32));

    std::uint32_t block[16] = {};
    CCM_UNROLL
    for (int i = 0; i < 3; ++i) block[i] = swap_bytes(scan.header.word[16 + i]);
    block[4] = 0x80000000;
    block[13] = 1;
    block[15] = kHeaderBits;

    CCM_UNROLL_BY(1)
    for (std::uint32_t offset = thread_index(); offset < scan.nonce_count; offset += thread_count()) {
        const std::uint32_t nonce = scan.first_nonce + offset;
        block[3] = __byte_perm(nonce, 0, 0x0123);
        std::uint32_t state[8];
        CCM_UNROLL
        for (int i = 0; i < 8; ++i) state[i] = args.midstate[i];
        blake_compress<Rounds, Ops>(state, block, kHeaderBits);
        if ((state[7] & zero_bits) == 0) append(scan.found, nonce);
    }
}

}  // namespace ccminer
