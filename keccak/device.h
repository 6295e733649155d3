// Keccak's kernels.
#pragma once

#include "device/scan_args.h"

namespace ccminer {

/// One hash a thread, in 64-bit arithmetic; up to 32 warps a block.
KernelEntry<FilterArgs> keccak_plain_filter(unsigned warps);
/// One hash a thread, with funnel shifts; up to 32 warps a block.
KernelEntry<FilterArgs> keccak_funnel_filter(unsigned warps);
/// Bit-sliced; up to 16 warps a block.
KernelEntry<FilterArgs> keccak_bit_sliced_filter(unsigned warps);
/// Bit-sliced, in aligned runs of kRunNonces for each 16 threads. A block that would need more than
/// `most_shared_bytes`, or has more than 12 warps, gets keccak_bit_sliced_filter.
KernelEntry<FilterArgs> keccak_stepped_filter(unsigned warps, unsigned most_shared_bytes);
constexpr unsigned kRunNonces = 512;

KernelEntry<ConfirmArgs> keccak_confirm();

/// For digests of 32 or 64 bytes. `aligned`: every message and digest starts at a multiple of 8.
KernelEntry<MessageArgs> keccak_messages(unsigned digest_bytes, bool aligned);

}  // namespace ccminer
