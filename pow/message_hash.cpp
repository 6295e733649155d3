#include "pow/message_hash.h"

#include "util/error.h"
#include "util/format.h"

namespace ccminer {

void MessageBatch::check_offsets() const {
    if (offsets == nullptr) return;
    for (std::size_t i = 0; i < count; ++i) {
        if (offsets[i] <= offsets[i + 1] && offsets[i + 1] <= max_offset) continue;
        throw UsageError(
            formatted("message {} would run from byte {} to byte {}; offsets must not fall, nor pass "
                      "the batch's size, {}",
                      i, offsets[i], offsets[i + 1], max_offset));
    }
}

}  // namespace ccminer
