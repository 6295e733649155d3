// Batches of messages on the emulated card.
#include <gtest/gtest.h>

#include "gpu/gpu.h"
#include "kernels/batches.h"
#include "tests/support/ragged_batch.h"
#include "tests/support/text_checks.h"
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
        make_gpu_hasher(find_gpus().gpus.at(0))->hash(work, nullptr, true, {});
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

TEST_F(EmulatedMessages, LongMessagesAreStagedWithAndWithoutMemoryPools) {
    batch_.bytes = random_bytes(random_, 30000);
    batch_.offsets = {0, 9000, 30000};
    for (const int major : {5, 9}) {
        emulation::card().major = major;
        EXPECT_TRUE(digests_of(MessageHash::keccak256, false, false) ==
                    batch_.digests(MessageHash::keccak256));
    }
}

TEST_F(EmulatedMessages, AHostBatchIsStreamedInSlicesWhateverItsLengths) {
    // Among short messages lies one that is longer than a pinned buffer.
    batch_.offsets = {0};
    for (int i = 0; i < 2500; ++i)
        batch_.offsets.push_back(batch_.offsets.back() + (i == 700 ? 3200000 : random_() % 3000));
    batch_.bytes = random_bytes(random_, batch_.offsets.back());
    EXPECT_TRUE(digests_of(MessageHash::blake256_8, false, false) == batch_.digests(MessageHash::blake256_8));
    EXPECT_GE(emulation::card().launches, 3U);
}

TEST_F(EmulatedMessages, ACardThatDrivesADisplayRefusesAMessageThatWouldFreezeIt) {
    GpuInfo gpu = find_gpus().gpus.at(0);
    gpu.drives_display = true;
    const auto hasher = make_gpu_hasher(gpu);
    Bytes digests(batch_.count() * sizeof(Hash256));
    batch_.bytes.resize(9 << 20);
    hasher->hash(batch_.into(MessageHash::sha3_256, digests.data()), nullptr, true, {});
    EXPECT_TRUE(digests == batch_.digests(MessageHash::sha3_256));

    batch_.offsets.back() = batch_.bytes.size();
    const MessageBatch one_long{MessageHash::sha3_256, batch_.bytes.data(), batch_.bytes.size(), 1,
                                digests.data()};
    for (const MessageBatch& batch : {batch_.into(MessageHash::sha3_256, digests.data()), one_long})
        EXPECT_TRUE(
            contains(thrown_text<UsageError>([&] { hasher->hash(batch, nullptr, true, {}); }), "on the CPU"));
}

TEST_F(EmulatedMessages, TheSlicedKernelTakesAnyLengthAlignmentAndCount) {
    const auto hasher = make_gpu_hasher(find_gpus().gpus.at(0), 'V');
    constexpr MessageHash kHashes[] = {MessageHash::keccak256, MessageHash::sha3_256, MessageHash::keccak512,
                                       MessageHash::sha3_512};
    for (const std::size_t length :
         {0, 1, 2, 3, 20, 32, 63, 64, 65, 71, 72, 73, 85, 128, 129, 135, 136, 137, 144, 272, 300}) {
        for (const bool is_shifted : {false, true}) {
            const MessageHash hash = kHashes[random_() % 2 + (is_shifted && length % 2 == 0 ? 2 : 0)];
            const std::size_t count = min_sliced_batch(1) + random_() % 70;
            const std::size_t shift = is_shifted ? 1 + random_() % 3 : 0;
            const Bytes messages = random_bytes(random_, shift + count * length + 1);
            Bytes expected(shift, 0xa5);
            for (std::size_t i = 0; i < count; ++i) {
                const Bytes digest =
                    reference_digest(hash, ByteView(messages).subspan(shift + i * length, length));
                expected.insert(expected.end(), digest.begin(), digest.end());
            }
            expected.push_back(0xa5);

            const auto input = copy_on_card(messages);
            const auto output = copy_on_card(Bytes(expected.size(), 0xa5));
            hasher->hash({hash, &input[shift], length, count, &output[shift]}, nullptr, true, {});
            ASSERT_TRUE(Bytes(output.get(), output.get() + expected.size()) == expected)
                << length << " bytes, shifted by " << shift;
        }
    }
}

}  // namespace
}  // namespace ccminer::test
