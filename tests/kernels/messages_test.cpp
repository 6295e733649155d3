// Messages of mixed lengths on the emulated card.
#include <gtest/gtest.h>

#include "gpu/gpu.h"
#include "kernels/cuda_resources.h"
#include "tests/support/ragged_batch.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

class EmulatedMessages : public testing::Test {
protected:
    EmulatedMessages() { emulation::card() = {}; }

    template <class T>
    static DeviceArray<T> copy_on_card(const std::vector<T>& values) {
        DeviceArray<T> copy = make_device_array<T>(values.size());
        std::ranges::copy(values, copy.get());
        return copy;
    }

    Bytes digests_of(MessageHash hash, bool messages_on_card, bool offsets_on_card) {
        const auto messages = copy_on_card(batch_.bytes);
        const auto offsets = copy_on_card(batch_.offsets);
        Bytes digests(batch_.count() * digest_bytes(hash), 0xa5);
        MessageBatch work = batch_.into(hash, digests.data());
        if (messages_on_card) work.messages = messages.get();
        if (offsets_on_card) work.offsets = offsets.get();
        hash_messages_on_gpu(find_gpus().gpus.at(0), work, nullptr, true);
        return digests;
    }

    std::mt19937 random_{8};
    RaggedBatch batch_ = RaggedBatch::of_every_length(random_, 150);
};

TEST_F(EmulatedMessages, MixedLengthsAreHashedWhereverTheyLie) {
    for (const MessageHash hash : kMessageHashes) {
        const Bytes expected = batch_.digests(hash);
        EXPECT_TRUE(digests_of(hash, false, false) == expected);
        EXPECT_TRUE(digests_of(hash, true, false) == expected);
        EXPECT_TRUE(digests_of(hash, true, true) == expected);
    }
    EXPECT_THROW(digests_of(MessageHash::sha3_256, false, true), UsageError);
}

TEST_F(EmulatedMessages, AWrongOffsetIsRefusedOrOnTheCardGivesZeros) {
    Bytes expected = batch_.digests(MessageHash::sha3_256);
    batch_.offsets[5] = std::uint64_t{1} << 40;
    EXPECT_THROW(digests_of(MessageHash::sha3_256, true, false), UsageError);
    std::fill_n(&expected[4 * 32], 2 * 32, 0);
    EXPECT_TRUE(digests_of(MessageHash::sha3_256, true, true) == expected);
}

TEST_F(EmulatedMessages, ACardWithoutMemoryPoolsStagesThemToo) {
    emulation::card().major = 5;
    EXPECT_TRUE(digests_of(MessageHash::keccak256, false, false) == batch_.digests(MessageHash::keccak256));
}

}  // namespace
}  // namespace ccminer::test
