// Keccak's kernels. Each function returns the form of its filter that suits a block of the given size.
#pragma once

#include "device/message_args.h"
#include "keccak/args.h"

namespace ccminer {

struct BlockLimits {
    unsigned warps;
    unsigned max_shared_bytes;  ///< that the card allows one block
};

using KeccakFilterChoice = KernelEntry<KeccakArgs>(BlockLimits block);

/// One hash a thread, in 64-bit arithmetic; up to 32 warps a block.
KernelEntry<KeccakArgs> keccak_plain_filter(BlockLimits block);
/// One hash a thread, with funnel shifts; up to 32 warps a block.
KernelEntry<KeccakArgs> keccak_funnel_filter(BlockLimits block);
/// Bit-sliced. A block of more than 16 warps lacks the registers, and gets keccak_funnel_filter.
KernelEntry<KeccakArgs> keccak_bit_sliced_filter(BlockLimits block);
/// Bit-sliced, and without most of the second round too. It is keccak_bit_sliced_filter for a block of more
/// than 12 warps, and on a card whose shared memory would not hold 12.
KernelEntry<KeccakArgs> keccak_stepped_filter(BlockLimits block);

KernelEntry<ConfirmArgs<KeccakArgs>> keccak_confirm();

/// For digests of 32 or 64 bytes. `aligned` says that there are no offsets, and that every message and digest
/// starts at a multiple of 8.
KernelEntry<MessageArgs> keccak_messages(unsigned digest_bytes, bool aligned);

/// The bit-sliced batch kernel's groups of 16 threads each take so many messages, and its blocks have so many
/// warps.
constexpr unsigned kGroupMessages = 32;
constexpr unsigned kSlicedBatchWarps = 4;
/// See keccak/sliced_messages.cuh for the batches that it takes.
KernelEntry<MessageArgs> keccak_sliced_messages(unsigned digest_bytes, bool aligned);

}  // namespace ccminer
