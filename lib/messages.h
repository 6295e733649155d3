// The arguments that batches of messages and Merkle trees have in common.
#pragma once

#include "lib/ccminer.h"
#include "lib/context.h"

namespace ccminer {

/// Throws UsageError if the value is none of the header's.
[[nodiscard]] MessageHash message_hash_of(ccminer_hash hash);

/// Throws UsageError if `completion` is none of the header's values.
[[nodiscard]] BatchSchedule schedule_of(void* stream, ccminer_completion completion);

}  // namespace ccminer
