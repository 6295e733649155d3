// Batches of messages, hashed on the CPU.
#pragma once

#include <stop_token>

#include "pow/message_hash.h"

namespace ccminer {

/// Uses the calling thread, and as many more as the batch is worth, up to `max_threads` in all; 0 means
/// every core. Throws Interrupted within milliseconds of `stop`.
void hash_messages_on_cpu(const MessageBatch& batch, unsigned max_threads, const std::stop_token& stop);

}  // namespace ccminer
