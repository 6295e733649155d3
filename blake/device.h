// BLAKE-256's kernels, for 8 or 14 rounds. Each function returns a kernel that takes up to 32 warps a block.
#pragma once

#include "blake/args.h"
#include "device/message_args.h"

namespace ccminer {

/// The type of the next two functions. A letter chooses its filter by naming one of them.
using BlakeFilterChoice = KernelEntry<BlakeArgs>(int rounds);

/// Returns the filter in plain C++, whose instructions the compiler chooses.
KernelEntry<BlakeArgs> blake_plain_filter(int rounds);
/// Returns the filter that divides its work between both integer pipes (device/two_pipes.cuh).
KernelEntry<BlakeArgs> blake_two_pipe_filter(int rounds);

/// Returns the kernel that checks a filter's candidates in full.
KernelEntry<ConfirmArgs<BlakeArgs>> blake_confirm(int rounds);

/// Returns the kernel for batches of whole messages.
KernelEntry<MessageArgs> blake_messages(int rounds);

}  // namespace ccminer
