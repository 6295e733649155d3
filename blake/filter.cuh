// The filter kernel of a BLAKE-256 scan. Each thread holds one hash's 16 working words. The host has already
// hashed the header's first block and three columns of the second. The filter compares only the digest's most
// significant word, so the compiler drops whatever that word does not depend on.
#pragma once

#include "blake/midstate.h"
#include "device/scan.cuh"

namespace ccminer {

template <int Rounds, class Ops>
__global__ void __launch_bounds__(1024, 1) blake_filter(const BlakeArgs args) {
    const ScanArgs& scan = args.scan;
    const std::uint32_t zero_bits = swap_bytes(args.zero_bits);
    CCM_UNROLL_BY(1)
    for (std::uint32_t offset = thread_index(); offset < scan.nonce_count; offset += thread_count()) {
        const std::uint32_t nonce = scan.first_nonce + offset;
        std::uint32_t block[16];
        blake_second_block(block, args.midstate, __byte_perm(nonce, 0, 0x0123));
        std::uint32_t v[16];
        CCM_UNROLL
        for (int i = 0; i < 16; ++i) v[i] = args.midstate.working[i];
        blake_steps<kNonceStep, kNonceStep + 1, Ops>(v, block);
        blake_steps<4, 8 * Rounds, Ops>(v, block);
        if (((args.midstate.top_state_word ^ v[7] ^ v[15]) & zero_bits) == 0) append(scan.found, nonce);
    }
}

}  // namespace ccminer
