// Messages of mixed lengths, at every SIMD level and on several threads.
#include "cpu/messages.h"

#include <gtest/gtest.h>

#include "cpu/cpu.h"
#include "cpu/levels.h"
#include "tests/support/ragged_batch.h"

namespace ccminer::test {
namespace {

TEST(CpuMessages, MixedLengthsAgreeWithTheReferenceAtEveryLevel) {
    std::mt19937 random(5);
    // Fewer messages than lanes, and one that outlasts the others, are finished outside the vectors.
    const RaggedBatch batches[] = {RaggedBatch::of_every_length(random, 290),
                                   {random, {0}},
                                   {random, {136}},
                                   {random, {1, 5000, 0}},
                                   {random, {700, 700}}};
    for (const MessageHash hash : kMessageHashes) {
        for (const RaggedBatch& batch : batches) {
            const Bytes expected = batch.digests(hash);
            for (const std::string_view level : usable_simd_levels()) {
                Bytes digests(expected.size());
                select_simd_level(level).message_hash(hash)(
                    {batch.bytes.data(), 0, batch.count(), digests.data(), batch.offsets.data()});
                EXPECT_TRUE(digests == expected)
                    << level << ", hash " << static_cast<int>(hash) << ", " << batch.count() << " messages";
            }
        }
    }
}

TEST(CpuMessages, OneMessageOfEveryLengthAgreesWithTheReference) {
    std::mt19937 random(6);
    for (const MessageHash hash : kMessageHashes) {
        for (std::size_t length = 0; length <= 290; ++length) {
            const RaggedBatch batch(random, {length});
            Bytes digest(digest_bytes(hash));
            hash_messages_on_cpu(batch.into(hash, digest.data()), 1, {});
            ASSERT_EQ(digest, batch.digests(hash))
                << "hash " << static_cast<int>(hash) << ", length " << length;
        }
    }
}

TEST(CpuMessages, ThreadsShareManyShortMessagesAndAFewLongOnes) {
    std::mt19937 random(7);
    for (const auto& [count, length] : {std::pair{20'001U, 33U}, {5U, 400'001U}}) {
        const RaggedBatch ragged(random, std::vector<std::size_t>(count, length));
        const Bytes expected = ragged.digests(MessageHash::blake256);
        for (const bool by_offsets : {true, false}) {
            Bytes digests(expected.size());
            const MessageBatch packed{MessageHash::blake256, &ragged.bytes[ragged.offsets[0]], length, count,
                                      digests.data()};
            hash_messages_on_cpu(by_offsets ? ragged.into(MessageHash::blake256, digests.data()) : packed, 3,
                                 {});
            EXPECT_TRUE(digests == expected) << count << " messages, by offsets: " << by_offsets;
        }
    }
}

}  // namespace
}  // namespace ccminer::test
