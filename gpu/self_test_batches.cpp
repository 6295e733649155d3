#include "gpu/self_test_batches.h"

#include <algorithm>
#include <random>

#include "gpu/messages.h"
#include "keccak/reference.h"
#include "kernels/batches.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

struct SampleBatch {
    MessageHash hash;
    std::size_t message_bytes;
    Bytes (*reference)(ByteView message);
};

template <auto Reference>
Bytes digest_by(ByteView message) {
    const auto digest = Reference(message);
    return {digest.begin(), digest.end()};
}

/// These reach each of Keccak's batch kernels, with aligned and unaligned words, and with one block and
/// several.
constexpr SampleBatch kSampleBatches[] = {
    {MessageHash::keccak256, 64, digest_by<keccak256>},
    {MessageHash::sha3_256, 136, digest_by<sha3_256>},
    {MessageHash::keccak256, 271, digest_by<keccak256>},
    {MessageHash::keccak512, 85, digest_by<keccak512>},
};

/// The messages repeat after this many, so that the reference need not hash the rest. The number is a prime,
/// which puts each message at every position in a warp.
constexpr std::size_t kDifferentMessages = 101;

bool is_hashed_right(KernelInterface& kernel, const SampleBatch& sample, std::size_t count,
                     cudaStream_t stream) {
    std::minstd_rand random(static_cast<unsigned>(sample.message_bytes));
    Bytes messages(count * sample.message_bytes);
    Bytes expected(count * digest_bytes(sample.hash));
    for (std::size_t first = 0; first < kDifferentMessages; ++first) {
        Bytes message(sample.message_bytes);
        std::ranges::generate(message, [&] { return static_cast<std::uint8_t>(random() >> 8); });
        const Bytes digest = sample.reference(message);
        for (std::size_t i = first; i < count; i += kDifferentMessages) {
            std::ranges::copy(message, &messages[i * message.size()]);
            std::ranges::copy(digest, &expected[i * digest.size()]);
        }
    }

    const auto card_messages = make_device_array<std::uint8_t>(messages.size());
    const auto card_digests = make_device_array<std::uint8_t>(expected.size());
    Bytes digests(expected.size());
    copy_async(card_messages.get(), messages.data(), messages.size(), stream);
    copy_async(card_digests.get(), digests.data(), digests.size(), stream);
    queue_message_hashes(
        kernel, {sample.hash, card_messages.get(), sample.message_bytes, count, card_digests.get()}, stream);
    copy_async(digests.data(), card_digests.get(), digests.size(), stream);
    await_stream(stream);
    return digests == expected;
}

}  // namespace

std::string failure_in_batches(const GpuInfo& gpu, const KernelTraits& letter) {
    try {
        const auto kernel = make_kernel(letter);
        const Stream stream = make_stream();
        const std::size_t count = min_sliced_batch(gpu.multiprocessors) + 7;
        for (const SampleBatch& sample : kSampleBatches) {
            if (!is_hashed_right(*kernel, sample, count, stream.get()))
                return formatted("wrong digests of {} messages of {} bytes", count, sample.message_bytes);
        }
        return {};
    } catch (const DeviceError& error) {
        return error.what();
    }
}

}  // namespace ccminer
