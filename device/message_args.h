// What the kernels that hash whole messages are given.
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

}  // namespace ccminer
