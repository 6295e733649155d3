// Batches of messages, hashed on the current card.
#pragma once

#include <cuda_runtime.h>

#include "pow/message_hash.h"

namespace ccminer {

/// Messages and digests that are not in this card's memory are staged through it, in stream order.
void queue_message_hashes(const MessageBatch& batch, cudaStream_t stream);

}  // namespace ccminer
