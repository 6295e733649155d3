// The kernels that hash whole messages, and what they are given.
#pragma once

#include "device/scan_args.h"

namespace ccminer {

/// A MessageBatch in the card's memory.
struct MessageArgs {
    const std::uint8_t* messages;
    std::uint64_t message_bytes;
    const std::uint64_t* offsets;  ///< or null
    std::uint64_t min_offset;      ///< that of the byte at `messages`
    std::uint64_t max_offset;
    std::uint32_t count;
    std::uint8_t* digests;
    std::uint8_t padding;  ///< a sponge's first byte of it
};

/// For digests of 32 or 64 bytes. `aligned`: there are no offsets, and every message and digest starts at a
/// multiple of 8.
KernelEntry<MessageArgs> keccak_messages(unsigned digest_bytes, bool aligned);
KernelEntry<MessageArgs> blake_messages(int rounds);

}  // namespace ccminer
