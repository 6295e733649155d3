// Keccak's kernels. Each filter is compiled in several forms, and its function here returns the form that
// suits a block of the given size.
#pragma once

#include "device/message_args.h"
#include "keccak/args.h"

namespace ccminer {

struct BlockLimits {
    unsigned warps;
    unsigned max_shared_bytes;  ///< the most shared memory that the card allows one block
};

/// The type of the next four functions. A letter chooses its filter by naming one of them.
using KeccakFilterChoice = KernelEntry<KeccakArgs>(BlockLimits block);

/// Returns the filter with one hash in each thread, in 64-bit arithmetic. It takes up to 32 warps a block.
KernelEntry<KeccakArgs> keccak_plain_filter(BlockLimits block);
/// Returns the filter with one hash in each thread, and funnel shifts. It takes up to 32 warps a block.
KernelEntry<KeccakArgs> keccak_funnel_filter(BlockLimits block);
/// Returns the bit-sliced filter. A block of more than 16 warps lacks the registers for it, and gets
/// keccak_funnel_filter instead.
KernelEntry<KeccakArgs> keccak_bit_sliced_filter(BlockLimits block);
/// Returns the bit-sliced filter that also skips most of the second round. A block of more than 12 warps gets
/// keccak_bit_sliced_filter instead, and so does any block on a card whose shared memory is too small for 12.
KernelEntry<KeccakArgs> keccak_stepped_filter(BlockLimits block);

/// Returns the kernel that checks a filter's candidates in full.
KernelEntry<ConfirmArgs<KeccakArgs>> keccak_confirm();

/// Returns the plain batch kernel for digests of 32 or 64 bytes. `aligned` promises that the batch has no
/// offsets, and that every message and digest starts at a multiple of 8.
KernelEntry<MessageArgs> keccak_messages(unsigned digest_bytes, bool aligned);

/// In the bit-sliced batch kernel, each group of 16 threads hashes this many messages at a time.
constexpr unsigned kGroupMessages = 32;
/// The warps in each block of that kernel.
constexpr unsigned kSlicedBatchWarps = 4;
/// Returns the bit-sliced batch kernel. `aligned` promises that every message starts at a multiple of 4.
/// sliced_messages.cuh says which batches it takes.
KernelEntry<MessageArgs> keccak_sliced_messages(unsigned digest_bytes, bool aligned);

}  // namespace ccminer
