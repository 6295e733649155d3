// The host's side of the kernels that hash batches of whole messages.
#pragma once

#include "device/message_args.h"
#include "kernels/launcher.h"
#include "pow/message_hash.h"

namespace ccminer {

/// Queues the kernel that has one message in each thread, and takes any batch.
void queue_plain_batch(MessageHash hash, MessageArgs batch, cudaStream_t stream);

/// Returns the fewest messages for which the bit-sliced kernel is the faster one. Each of its warps takes 64
/// messages, and longer than a plain warp takes for 32, so it wins only once the plain kernel has three warps
/// a scheduler.
[[nodiscard]] constexpr std::uint32_t min_sliced_batch(unsigned multiprocessors) {
    return 3 * kWarpSize * kSchedulers * multiprocessors;
}

/// Queues the bit-sliced kernel for a large Keccak or SHA-3 batch of one length, and the plain one for any
/// other.
void queue_fastest_batch(const Launcher& launcher, MessageHash hash, MessageArgs batch, cudaStream_t stream);

}  // namespace ccminer
