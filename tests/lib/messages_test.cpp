#include <openssl/evp.h>

#include "blake/reference.h"
#include "keccak/reference.h"
#include "tests/lib/contexts.h"
#include "tests/support/ragged_batch.h"

#ifdef CCMINER_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

namespace ccminer::test {
namespace {

constexpr std::array<ccminer_hash, 5> kHashes{CCMINER_KECCAK_256, CCMINER_KECCAK_512, CCMINER_SHA3_256,
                                              CCMINER_SHA3_512, CCMINER_BLAKE_256};

/// By OpenSSL where it has the hash, and otherwise by the plain reference.
std::string judged_digest(ccminer_hash hash, ByteView message) {
    if (hash == CCMINER_KECCAK_256) return to_hex(keccak256(message));
    if (hash == CCMINER_KECCAK_512) return to_hex(keccak512(message));
    if (hash == CCMINER_BLAKE_256) return to_hex(blake256(message, 14));
    Bytes digest(hash == CCMINER_SHA3_256 ? 32 : 64);
    const EVP_MD* function = hash == CCMINER_SHA3_256 ? EVP_sha3_256() : EVP_sha3_512();
    EXPECT_EQ(EVP_Digest(message.data(), message.size(), digest.data(), nullptr, function, nullptr), 1);
    return to_hex(digest);
}

std::string judged_digests(ccminer_hash hash, ByteView messages, std::size_t count) {
    const std::size_t size = messages.size() / count;
    std::string digests;
    for (std::size_t i = 0; i < count; ++i) digests += judged_digest(hash, messages.subspan(i * size, size));
    return digests;
}

class LibraryMessages : public OnDevice {
protected:
    /// In hex. They are written to an odd address, between two bytes that must not change.
    std::string digests_of(ccminer_hash hash, ByteView messages, std::size_t count) {
        Bytes output(count * ccminer_digest_size(hash) + 2, 0xa5);
        EXPECT_EQ(ccminer_hash_messages(context(), hash, messages.data(), messages.size() / count, count,
                                        &output[1]),
                  CCMINER_OK)
            << error();
        EXPECT_TRUE(output.front() == 0xa5 && output.back() == 0xa5);
        return to_hex(ByteView(output).subspan(1, output.size() - 2));
    }

    std::mt19937 random_{7};
};

TEST_P(LibraryMessages, GivesThePublishedAnswers) {
    EXPECT_EQ(digests_of(CCMINER_KECCAK_256, {}, 1),
              "c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470");
    EXPECT_EQ(digests_of(CCMINER_KECCAK_256, bytes_of("abc"), 1),
              "4e03657aea45a94fc7d47ba826c8d667c0d1e6e33a64a036ec44f58fa12d6c45");
    EXPECT_EQ(digests_of(CCMINER_KECCAK_512, {}, 1),
              "0eab42de4c3ceb9235fc91acffe746b29c29a8c366b7c60e4e67c466f36a4304"
              "c00fa9caf9d87976ba469bcbe06713b435f091ef2769fb160cdab33d3670680e");
    EXPECT_EQ(digests_of(CCMINER_BLAKE_256, Bytes(1), 1),
              "0ce8d4ef4dd7cd8d62dfded9d4edb0a774ae6a41929a74da23109e8f11139c87");
    EXPECT_EQ(digests_of(CCMINER_BLAKE_256, Bytes(72), 1),
              "d419bad32d504fb7d44d460c42c5593fe544fa4c135dec31e21bd9abdcc22d41");
}

// The largest block, SHA3-256's, has 136 bytes.
TEST_P(LibraryMessages, AgreesAtEveryLengthAcrossTwoBlockBoundaries) {
    constexpr std::size_t kCount = 3;
    for (const ccminer_hash hash : kHashes) {
        for (std::size_t length = 0; length <= 2 * 136 + 9; ++length) {
            const Bytes input = random_bytes(random_, kCount * length + 1);
            const ByteView messages = ByteView(input).subspan(1);
            ASSERT_EQ(digests_of(hash, messages, kCount), judged_digests(hash, messages, kCount))
                << "hash " << hash << ", length " << length;
        }
    }
}

TEST_P(LibraryMessages, HashesPartlyFilledVectorsAndLongMessages) {
    for (const ccminer_hash hash : kHashes) {
        for (const auto& [length, count] : {std::pair{64u, 1u}, {64u, 17u}, {64u, 1025u}, {10'001u, 9u}}) {
            const Bytes messages = random_bytes(random_, std::size_t{length} * count);
            EXPECT_TRUE(digests_of(hash, messages, count) == judged_digests(hash, messages, count))
                << "hash " << hash << ", " << count << " x " << length;
        }
    }
}

std::string judged_digests(ccminer_hash hash, const RaggedBatch& batch) {
    std::string digests;
    for (std::size_t i = 0; i < batch.count(); ++i) {
        digests += judged_digest(
            hash, ByteView(batch.bytes).subspan(batch.offsets[i], batch.offsets[i + 1] - batch.offsets[i]));
    }
    return digests;
}

TEST_P(LibraryMessages, HashesMixedLengths) {
    const RaggedBatch ragged = RaggedBatch::of_every_length(random_, 300);
    const ccminer_batch batch{ragged.bytes.data(), ragged.bytes.size(), ragged.offsets.data(),
                              ragged.count()};
    for (const ccminer_hash hash : kHashes) {
        Bytes digests(batch.count * ccminer_digest_size(hash));
        ASSERT_EQ(ccminer_hash_batch(context(), hash, &batch, digests.data(), nullptr, CCMINER_WAIT),
                  CCMINER_OK)
            << error();
        EXPECT_TRUE(to_hex(digests) == judged_digests(hash, ragged)) << "hash " << hash;
    }
}

INSTANTIATE_TEST_SUITE_P(On, LibraryMessages, testing::Values("cpu", "gpu"), device_name);

class LibraryStreams : public OnDevice {};

#ifdef CCMINER_WITH_CUDA

enum class Place { pageable, pinned, device };

std::shared_ptr<void> allocate_in(Place place, std::size_t size) {
    if (place == Place::pageable) return {std::malloc(size), std::free};
    void* memory = nullptr;
    EXPECT_EQ(place == Place::pinned ? cudaMallocHost(&memory, size) : cudaMalloc(&memory, size),
              cudaSuccess);
    return {memory, place == Place::pinned ? cudaFreeHost : cudaFree};
}

/// The input arrives through the stream, so a library that worked elsewhere could see it unfinished.
void check_on_stream(ccminer_context* context, cudaStream_t stream, Place from, Place to,
                     ccminer_completion completion, const Bytes& messages) {
    const std::size_t count = messages.size() / 64;
    Bytes digests(count * 32);
    const std::shared_ptr<void> input = allocate_in(from, messages.size());
    const std::shared_ptr<void> output = allocate_in(to, digests.size());
    ASSERT_EQ(cudaMemcpyAsync(input.get(), messages.data(), messages.size(), cudaMemcpyDefault, stream),
              cudaSuccess);
    ASSERT_EQ(ccminer_hash_messages_on_stream(context, CCMINER_SHA3_256, input.get(), 64, count, output.get(),
                                              stream, completion),
              CCMINER_OK)
        << ccminer_last_error(context);
    ASSERT_EQ(completion == CCMINER_WAIT ? cudaStreamQuery(stream) : cudaStreamSynchronize(stream),
              cudaSuccess);
    ASSERT_EQ(cudaMemcpy(digests.data(), output.get(), digests.size(), cudaMemcpyDefault), cudaSuccess);
    EXPECT_TRUE(to_hex(digests) == judged_digests(CCMINER_SHA3_256, messages, count));
}

TEST_P(LibraryStreams, TakesHostAndDeviceMemoryOnTheCallersStream) {
    cudaStream_t stream = nullptr;
    ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
    std::mt19937 random(11);
    for (const Place from : {Place::pageable, Place::pinned, Place::device}) {
        for (const Place to : {Place::pageable, Place::pinned, Place::device}) {
            for (const ccminer_completion completion : {CCMINER_WAIT, CCMINER_ASYNC}) {
                SCOPED_TRACE(testing::Message() << "from " << static_cast<int>(from) << " to "
                                                << static_cast<int>(to) << ", completion " << completion);
                check_on_stream(context(), stream, from, to, completion, random_bytes(random, 64 * 10'007));
            }
        }
    }
    EXPECT_EQ(cudaStreamDestroy(stream), cudaSuccess);
}

template <class T>
std::shared_ptr<void> copy_in(Place place, const std::vector<T>& values) {
    std::shared_ptr<void> copy = allocate_in(place, values.size() * sizeof(T));
    EXPECT_EQ(cudaMemcpy(copy.get(), values.data(), values.size() * sizeof(T), cudaMemcpyDefault),
              cudaSuccess);
    return copy;
}

// There are more messages than one launch takes, and more bytes than are staged at a time. The CPU judges.
TEST_P(LibraryStreams, TakesALargeBatchOfMixedLengthsWhereverItLies) {
    std::mt19937 random(12);
    std::vector<std::size_t> lengths(2'200'000);
    for (std::size_t& length : lengths) length = random() % 160;
    const RaggedBatch ragged(random, lengths);
    const auto digests_by = [&](ccminer_context* hasher, Place of_messages, Place of_offsets) {
        const std::shared_ptr<void> messages = copy_in(of_messages, ragged.bytes);
        const std::shared_ptr<void> offsets = copy_in(of_offsets, ragged.offsets);
        const ccminer_batch batch{messages.get(), ragged.bytes.size(),
                                  static_cast<std::uint64_t*>(offsets.get()), ragged.count()};
        Bytes digests(32 * batch.count);
        EXPECT_EQ(ccminer_hash_batch(hasher, CCMINER_SHA3_256, &batch, digests.data(), nullptr, CCMINER_WAIT),
                  CCMINER_OK)
            << ccminer_last_error(hasher);
        return digests;
    };
    const Bytes expected = digests_by(make_context().get(), Place::pageable, Place::pageable);
    EXPECT_TRUE(digests_by(context(), Place::pageable, Place::pageable) == expected);
    EXPECT_TRUE(digests_by(context(), Place::device, Place::pinned) == expected);
    EXPECT_TRUE(digests_by(context(), Place::device, Place::device) == expected);
}

#else

TEST_P(LibraryStreams, TakesHostAndDeviceMemoryOnTheCallersStream) {
    FAIL() << "a library built without CUDA found a GPU";
}

#endif

INSTANTIATE_TEST_SUITE_P(On, LibraryStreams, testing::Values("gpu"), device_name);

}  // namespace
}  // namespace ccminer::test
