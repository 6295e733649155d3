// Hashes batches of messages on the current card, wherever their buffers lie.
#pragma once

#include <stop_token>

#include "kernels/kernel_interface.h"

namespace ccminer {

/// Where a buffer lies. The card can copy to and from the host's pinned memory by itself, but not its
/// pageable memory. Managed memory counts as pinned.
enum class Place { pageable, pinned, this_card, other_card };

[[nodiscard]] Place place_of(const void* pointer);

[[nodiscard]] constexpr bool is_on_host(Place place) {
    return place == Place::pageable || place == Place::pinned;
}

struct BatchPlaces {
    Place messages;
    Place offsets;  ///< If there are none, they count as pinned.
    Place digests;
};

/// Returns where the batch's buffers lie. Throws UsageError if its offsets are wrong, or lie where they
/// cannot be used.
[[nodiscard]] BatchPlaces locate(const MessageBatch& batch);

/// Queues the hashing of the batch. Buffers that are not in this card's memory are copied through it, in
/// stream order. After `stop` the rest of the batch is not queued.
void queue_message_hashes(KernelInterface& kernel, const MessageBatch& batch, cudaStream_t stream,
                          const std::stop_token& stop = {});

}  // namespace ccminer
