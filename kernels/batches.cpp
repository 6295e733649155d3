#include "kernels/batches.h"

#include <algorithm>

#include "blake/device.h"
#include "keccak/device.h"
#include "keccak/sponge.h"

namespace ccminer {
namespace {

/// The longest message for the bit-sliced kernel, which counts a message's bytes in 32 bits.
constexpr std::uint64_t kMaxSlicedBytes = 1 << 30;
/// The most blocks of the bit-sliced kernel for each multiprocessor. Many short blocks are 4% faster than
/// just those that can run at once. With more than this, the time that each takes to set itself up shows.
constexpr std::uint32_t kSlicedBlocksPerMultiprocessor = 48;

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
    // A block gets one warp for each scheduler, or fewer if the kernel's registers do not allow that.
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

    // The bit-sliced kernel reads whole aligned 32-bit words, so it would read past a buffer that ends in the
    // middle of one. The last three messages then go to the plain kernel. They contain that whole partial
    // word.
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
    geometry.blocks = std::min(geometry.blocks, kSlicedBlocksPerMultiprocessor * launcher.multiprocessors());
    batch.padding = padding_of(hash);
    launcher.queue(keccak_sliced_messages(digest_bytes(hash), aligned), {geometry, stream}, batch);
}

}  // namespace ccminer
