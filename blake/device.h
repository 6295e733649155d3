// BLAKE-256's kernels, for 8 or 14 rounds. All take up to 32 warps a block.
#pragma once

#include "device/filter_args.h"

namespace ccminer {

/// As the compiler arranges it.
KernelEntry<FilterArgs> blake_plain_filter(int rounds);
/// With the work shared between both integer pipes.
KernelEntry<FilterArgs> blake_two_pipe_filter(int rounds);

KernelEntry<ConfirmArgs> blake_confirm(int rounds);

}  // namespace ccminer
