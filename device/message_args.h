// The arguments of the kernels that hash whole messages.
#pragma once

#include "device/scan_args.h"

namespace ccminer {

/// A MessageBatch in the card's memory.
struct MessageArgs {
    const std::uint8_t* messages;
    std::uint64_t message_bytes;   ///< the length of every message, if there are no offsets
    const std::uint64_t* offsets;  ///< For mixed lengths, each message's start and the last one's end.
    std::uint64_t min_offset;      ///< the offset that stands for the byte at `messages`
    std::uint64_t max_offset;      ///< No message may end beyond this offset.
    std::uint32_t count;
    std::uint8_t* digests;
    std::uint8_t padding;  ///< the first byte of the padding, for Keccak and SHA-3
};

}  // namespace ccminer
