// The plain batch kernel, for any hash.
#pragma once

#include "device/message_args.h"
#include "device/warp.cuh"

namespace ccminer {

/// Each thread hashes one message with `Hash::digest`.
template <class Hash, bool TakesOffsets = true>
__global__ void hash_messages(const MessageArgs args) {
    const std::uint32_t i = thread_index();
    if (i >= args.count) return;
    std::uint8_t* const digest = args.digests + std::uint64_t{i} * Hash::kDigestBytes;
    std::uint64_t start = i * args.message_bytes;
    std::uint64_t size = args.message_bytes;

    if (TakesOffsets && args.offsets != nullptr) {
        const std::uint64_t from = args.offsets[i];
        const std::uint64_t to = args.offsets[i + 1];
        // The host cannot check offsets that were on the card already. A message with wrong ones gets a
        // digest of zeros.
        if (from > to || to > args.max_offset) {
            for (int byte = 0; byte < Hash::kDigestBytes; ++byte) digest[byte] = 0;
            return;
        }
        start = from - args.min_offset;
        size = to - from;
    }
    Hash::digest(args.messages + start, size, digest, args.padding);
}

}  // namespace ccminer
