// BLAKE-256's kernels, for 8 or 14 rounds. All take up to 32 warps a block.
#pragma once

#include "blake/args.h"
#include "device/message_args.h"

namespace ccminer {

using BlakeFilterChoice = KernelEntry<BlakeArgs>(int rounds);

/// As the compiler arranges it.
KernelEntry<BlakeArgs> blake_plain_filter(int rounds);
/// With the work shared between both integer pipes.
KernelEntry<BlakeArgs> blake_two_pipe_filter(int rounds);

KernelEntry<ConfirmArgs<BlakeArgs>> blake_confirm(int rounds);

KernelEntry<MessageArgs> blake_messages(int rounds);

}  // namespace ccminer
