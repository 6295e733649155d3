// Hashes a batch of messages.
#pragma once

#include "device/message_args.h"
#include "device/warp.cuh"

namespace ccminer {

/// One message a thread.
template <class Hash>
__global__ void hash_messages(const MessageArgs args) {
    const std::uint32_t i = thread_index();
    if (i >= args.count) return;
    Hash::digest(args.messages + i * args.message_bytes, args.message_bytes,
                 args.digests + std::uint64_t{i} * Hash::kDigestBytes, args.padding);
}

}  // namespace ccminer
