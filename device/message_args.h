// The kernels that hash whole messages, and what they are given.
#pragma once

#include "device/scan_args.h"

namespace ccminer {

/// Messages of one length and their digests, both packed.
struct MessageArgs {
    const std::uint8_t* messages;
    std::uint64_t message_bytes;
    std::uint32_t count;
    std::uint8_t* digests;
    std::uint8_t padding;  ///< a sponge's first byte of it
};

/// For digests of 32 or 64 bytes. `aligned`: every message and digest starts at a multiple of 8.
KernelEntry<MessageArgs> keccak_messages(unsigned digest_bytes, bool aligned);
KernelEntry<MessageArgs> blake_messages(int rounds);

}  // namespace ccminer
