// Chooses and launches the kernel that hashes a batch of whole messages. The batch is in the card's memory.
#pragma once

#include "device/message_args.h"
#include "kernels/launcher.h"
#include "pow/message_hash.h"

namespace ccminer {

/// Queues the plain kernel, in which each thread hashes one message. It takes any batch.
void queue_plain_batch(MessageHash hash, MessageArgs batch, cudaStream_t stream);

/// Returns the fewest messages for which the bit-sliced kernel is faster than the plain one. A bit-sliced
/// warp hashes 64 messages and takes longer than a plain warp takes for its 32. So it wins only when the
/// plain kernel would need three warps on each scheduler.
[[nodiscard]] constexpr std::uint32_t min_sliced_batch(unsigned multiprocessors) {
    return 3 * kWarpSize * kSchedulers * multiprocessors;
}

/// Queues the bit-sliced kernel for a large Keccak or SHA-3 batch whose messages all have one length. Queues
/// the plain kernel for any other batch.
void queue_fastest_batch(const Launcher& launcher, MessageHash hash, MessageArgs batch, cudaStream_t stream);

}  // namespace ccminer
