// Keccak's kernels.
#pragma once

#include "device/scan_args.h"

namespace ccminer {

/// One hash a thread, in 64-bit arithmetic; up to 32 warps a block.
KernelEntry<FilterArgs> keccak_plain_filter(unsigned warps);
/// One hash a thread, with funnel shifts; up to 32 warps a block.
KernelEntry<FilterArgs> keccak_funnel_filter(unsigned warps);
/// Bit-sliced. A block of more than 16 warps lacks the registers, and gets keccak_funnel_filter.
KernelEntry<FilterArgs> keccak_bit_sliced_filter(unsigned warps);
/// Bit-sliced, in aligned runs of nonces. It is keccak_bit_sliced_filter for a block of more than 12 warps,
/// and on a card whose `most_shared_bytes` would not hold 12.
KernelEntry<FilterArgs> keccak_stepped_filter(unsigned warps, unsigned most_shared_bytes);
constexpr unsigned kRunNonces = 512;
/// 16 threads share a run. No filter's threads take more nonces at a time.
constexpr unsigned kRunNoncesEach = kRunNonces / 16;

KernelEntry<ConfirmArgs> keccak_confirm();

}  // namespace ccminer
