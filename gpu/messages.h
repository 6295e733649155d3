// Batches of messages, hashed on the current card.
#pragma once

#include <stop_token>

#include "kernels/kernel_interface.h"

namespace ccminer {

/// Buffers that are not in this card's memory are staged through it, in stream order. After `stop` the rest
/// of the batch is not queued.
void queue_message_hashes(KernelInterface& kernel, const MessageBatch& batch, cudaStream_t stream,
                          const std::stop_token& stop = {});

}  // namespace ccminer
