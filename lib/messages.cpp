// The C API's batches of messages.
#include "lib/messages.h"

#include "lib/boundary.h"

namespace ccminer {
namespace {

std::optional<MessageHash> message_hash(ccminer_hash hash) {
    switch (hash) {
        case CCMINER_KECCAK_256:
            return MessageHash::keccak256;
        case CCMINER_KECCAK_512:
            return MessageHash::keccak512;
        case CCMINER_SHA3_256:
            return MessageHash::sha3_256;
        case CCMINER_SHA3_512:
            return MessageHash::sha3_512;
        case CCMINER_BLAKE_256:
            return MessageHash::blake256;
        default:
            return std::nullopt;
    }
}

/// Returns a batch with everything but its messages.
MessageBatch batch_for(ccminer_hash hash, std::size_t count, void* digests) {
    const MessageHash known = message_hash_of(hash);
    check_array(digests, digest_bytes(known), count, "digests");
    return {.hash = known, .count = count, .digests = static_cast<std::uint8_t*>(digests)};
}

}  // namespace

MessageHash message_hash_of(ccminer_hash hash) {
    if (const std::optional<MessageHash> known = message_hash(hash)) return *known;
    throw UsageError(formatted("{} is no hash; use a value such as CCMINER_SHA3_256", hash));
}

BatchSchedule schedule_of(void* stream, ccminer_completion completion) {
    if (completion != CCMINER_WAIT && completion != CCMINER_ASYNC)
        throw UsageError("`completion` must be CCMINER_WAIT or CCMINER_ASYNC");
    return {.stream = stream, .wait = completion == CCMINER_WAIT};
}

extern "C" {
#pragma GCC visibility push(default)

size_t ccminer_digest_size(ccminer_hash hash) {
    const std::optional<MessageHash> known = message_hash(hash);
    return known ? digest_bytes(*known) : 0;
}

ccminer_status ccminer_hash_messages(ccminer_context* context, ccminer_hash hash, const void* messages,
                                     size_t message_size, size_t count, void* digests) {
    return ccminer_hash_messages_on_stream(context, hash, messages, message_size, count, digests, nullptr,
                                           CCMINER_WAIT);
}

ccminer_status ccminer_hash_messages_on_stream(ccminer_context* context, ccminer_hash hash,
                                               const void* messages, size_t message_size, size_t count,
                                               void* digests, void* stream, ccminer_completion completion) {
    return cancellable(context, [&](Context& state, const std::stop_token& stop) {
        MessageBatch work = batch_for(hash, count, digests);
        check_array(messages, message_size, count, "messages");
        work.messages = static_cast<const std::uint8_t*>(messages);
        work.message_bytes = message_size;
        state.hash_messages(work, schedule_of(stream, completion), stop);
    });
}

ccminer_status ccminer_hash_batch(ccminer_context* context, ccminer_hash hash, const ccminer_batch* batch,
                                  void* digests, void* stream, ccminer_completion completion) {
    return cancellable(context, [&](Context& state, const std::stop_token& stop) {
        MessageBatch work = batch_for(hash, non_null(batch, "batch")->count, digests);
        check_array(batch->bytes, 1, batch->size, "bytes");
        work.messages = static_cast<const std::uint8_t*>(batch->bytes);
        if (batch->offsets != nullptr) {
            work.offsets = batch->offsets;
            work.max_offset = batch->size;
        } else if (batch->count > 0) {
            if (batch->size % batch->count != 0) {
                throw UsageError(formatted("{} bytes are not {} messages of one length; give their offsets",
                                           batch->size, batch->count));
            }
            work.message_bytes = batch->size / batch->count;
        }
        state.hash_messages(work, schedule_of(stream, completion), stop);
    });
}

#pragma GCC visibility pop
}  // extern "C"
}  // namespace ccminer
