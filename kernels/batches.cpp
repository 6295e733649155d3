#include "kernels/batches.h"

#include <algorithm>

#include "blake/device.h"
#include "keccak/device.h"
#include "keccak/sponge.h"

namespace ccminer {
namespace {

/// The sliced kernel counts a message's bytes in 32 bits.
constexpr std::uint64_t kMaxSlicedBytes = 1 << 30;
/// For each multiprocessor. Many short blocks are 4% faster than one resident wave, and beyond this their
/// set-up shows.
constexpr std::uint32_t kSlicedBlocksEach = 48;

bool is_blake(MessageHash hash) {
    return hash == MessageHash::blake256 || hash == MessageHash::blake256_8;
}

std::uint8_t padding_of(MessageHash hash) {
    return hash == MessageHash::sha3_256 || hash == MessageHash::sha3_512 ? kSha3Padding : kKeccakPadding;
}

std::uintptr_t address_of(const std::uint8_t* bytes) {
    return reinterpret_cast<std::uintptr_t>(bytes);
}

}  // namespace

void queue_plain_batch(MessageHash hash, MessageArgs batch, cudaStream_t stream) {
    const bool aligned =
        batch.offsets == nullptr &&
        (address_of(batch.messages) | address_of(batch.digests) | batch.message_bytes) % 8 == 0;
    const KernelEntry<MessageArgs> entry = is_blake(hash)
                                               ? blake_messages(hash == MessageHash::blake256 ? 14 : 8)
                                               : keccak_messages(digest_bytes(hash), aligned);
    batch.padding = padding_of(hash);
    // One warp for each scheduler, or as many as the kernel's registers allow.
    const unsigned warps =
        std::min(kSchedulers, attributes_of(symbol_of(entry)).maxThreadsPerBlock / kWarpSize);
    launch_kernel(entry, {geometry_for(batch.count, warps), stream}, batch);
}

void queue_fastest_batch(const Launcher& launcher, MessageHash hash, MessageArgs batch, cudaStream_t stream) {
    if (is_blake(hash) || batch.offsets != nullptr || batch.message_bytes > kMaxSlicedBytes ||
        batch.count < min_sliced_batch(launcher.multiprocessors())) {
        queue_plain_batch(hash, batch, stream);
        return;
    }

    // The sliced kernel reads whole words. If the buffer ends within one, the last three messages, which hold
    // at least that word's bytes, go to the plain kernel.
    if (address_of(batch.messages + batch.count * batch.message_bytes) % 4 != 0) {
        MessageArgs last = batch;
        last.count = 3;
        batch.count -= last.count;
        last.messages += batch.count * batch.message_bytes;
        last.digests += batch.count * digest_bytes(hash);
        queue_plain_batch(hash, last, stream);
    }

    const bool aligned = (address_of(batch.messages) | batch.message_bytes) % 4 == 0;
    Geometry geometry = geometry_for(divide_up(batch.count, kGroupMessages) * kRunThreads, kSlicedBatchWarps);
    geometry.blocks = std::min(geometry.blocks, kSlicedBlocksEach * launcher.multiprocessors());
    batch.padding = padding_of(hash);
    launcher.queue(keccak_sliced_messages(digest_bytes(hash), aligned), {geometry, stream}, batch);
}

}  // namespace ccminer
