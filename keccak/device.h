// Keccak's kernels.
#pragma once

#include "device/filter_args.h"

namespace ccminer {

/// One hash a thread, in 64-bit arithmetic; up to 32 warps a block.
KernelEntry<FilterArgs> keccak_plain_filter(unsigned warps);
/// One hash a thread, with funnel shifts; up to 32 warps a block.
KernelEntry<FilterArgs> keccak_funnel_filter(unsigned warps);
/// Bit-sliced. A block of more than 16 warps lacks the registers, and gets keccak_funnel_filter.
KernelEntry<FilterArgs> keccak_bit_sliced_filter(unsigned warps);
/// Bit-sliced, and without most of the second round too. It is keccak_bit_sliced_filter for a block of more
/// than 12 warps, and on a card whose `max_shared_bytes` would not hold 12.
KernelEntry<FilterArgs> keccak_stepped_filter(unsigned warps, unsigned max_shared_bytes);

KernelEntry<ConfirmArgs> keccak_confirm();

}  // namespace ccminer
