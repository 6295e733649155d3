#include <array>
#include <cmath>
#include <set>

#include "core/version.h"
#include "tests/lib/contexts.h"

namespace ccminer::test {
namespace {

class LibraryErrors : public testing::Test {
protected:
    /// The call was refused with a message that holds `words`.
    [[nodiscard]] testing::AssertionResult refused(ccminer_status status, const std::string& words) const {
        const std::string message = ccminer_last_error(context_);
        if (status == CCMINER_INVALID_ARGUMENT && message.find(words) != std::string::npos) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << ccminer_status_text(status) << ": " << message;
    }

    ccminer_status scan(ccminer_nonce_range nonces, const std::uint8_t* target, std::size_t capacity) {
        std::uint32_t hit = 0;
        std::size_t count = 0;
        return ccminer_scan(context_, "blake", in_.data(), 80, target, &nonces, &hit, capacity, &count);
    }

    const OwnedContext owner_ = make_context();
    ccminer_context* const context_ = owner_.get();
    std::array<std::uint8_t, 100> in_{};
    std::array<std::uint8_t, 64> out_{};
};

TEST_F(LibraryErrors, NameWhatIsWrongWithHeaders) {
    EXPECT_TRUE(refused(ccminer_hash_headers(context_, "scrypd", in_.data(), 80, 1, out_.data()), "scrypt"));
    EXPECT_TRUE(
        refused(ccminer_hash_headers(context_, nullptr, in_.data(), 80, 1, out_.data()), "`algorithm`"));
    EXPECT_TRUE(refused(ccminer_hash_headers(context_, "blake", nullptr, 80, 1, out_.data()), "`headers`"));
    EXPECT_TRUE(refused(ccminer_hash_headers(context_, "blake", in_.data(), 80, 1, nullptr), "`digests`"));
    EXPECT_TRUE(refused(ccminer_hash_headers(context_, "blake", in_.data(), 81, 1, out_.data()), "84"));
    EXPECT_TRUE(refused(ccminer_hash_headers(context_, "blake", nullptr, 0, 1, out_.data()), "84"));
    EXPECT_TRUE(
        refused(ccminer_hash_headers(context_, "blake", in_.data(), 80, SIZE_MAX, out_.data()), "hold"));
}

TEST_F(LibraryErrors, NameWhatIsWrongWithAScan) {
    EXPECT_TRUE(refused(scan({UINT32_MAX, 2}, out_.data(), 1), "2^32"));
    EXPECT_TRUE(refused(scan({2, UINT64_MAX}, out_.data(), 1), "2^32"));
    EXPECT_TRUE(refused(scan({UINT64_MAX, 2}, out_.data(), 1), "2^32"));
    EXPECT_TRUE(refused(scan({0, 1}, out_.data(), 0), "`capacity`"));
    in_.fill(0xff);
    EXPECT_TRUE(refused(scan({0, 1}, nullptr, 1), "bits"));
}

TEST_F(LibraryErrors, NameWhatIsWrongWithMessages) {
    const auto hash = [&](ccminer_hash kind, const void* messages, std::size_t size, void* stream,
                          int completion) {
        return ccminer_hash_messages_on_stream(context_, kind, messages, size, 2, out_.data(), stream,
                                               completion);
    };
    EXPECT_TRUE(refused(hash(99, in_.data(), 1, nullptr, CCMINER_WAIT), "99"));
    EXPECT_TRUE(refused(hash(CCMINER_SHA3_256, nullptr, 1, nullptr, CCMINER_WAIT), "`messages`"));
    EXPECT_TRUE(refused(hash(CCMINER_SHA3_256, in_.data(), SIZE_MAX / 2, nullptr, CCMINER_WAIT), "hold"));
    EXPECT_TRUE(refused(hash(CCMINER_SHA3_256, in_.data(), 1, in_.data(), CCMINER_WAIT), "stream"));
    EXPECT_TRUE(refused(hash(CCMINER_SHA3_256, in_.data(), 1, nullptr, 7), "`completion`"));
    EXPECT_EQ(ccminer_digest_size(99), 0u);
    EXPECT_EQ(hash(CCMINER_SHA3_256, in_.data(), 1, nullptr, CCMINER_ASYNC), CCMINER_OK);
}

TEST_F(LibraryErrors, NameWhatIsWrongWithABatch) {
    const auto hash = [&](const ccminer_batch& batch) {
        return ccminer_hash_batch(context_, CCMINER_SHA3_256, &batch, out_.data(), nullptr, CCMINER_WAIT);
    };
    const std::uint64_t falling[] = {0, 9, 8};
    const std::uint64_t beyond[] = {0, 9, 101};
    EXPECT_TRUE(refused(hash({in_.data(), 100, falling, 2}), "message 1 would run from byte 9 to byte 8"));
    EXPECT_TRUE(refused(hash({in_.data(), 100, beyond, 2}), "size, 100"));
    EXPECT_TRUE(refused(hash({in_.data(), 99, nullptr, 2}), "give their offsets"));
    EXPECT_TRUE(refused(hash({nullptr, 100, nullptr, 2}), "`bytes`"));
    EXPECT_TRUE(
        refused(ccminer_hash_batch(context_, CCMINER_SHA3_256, nullptr, out_.data(), nullptr, CCMINER_WAIT),
                "`batch`"));
    EXPECT_EQ(out_, (std::array<std::uint8_t, 64>{}));
    EXPECT_EQ(hash({nullptr, 0, nullptr, 0}), CCMINER_OK);
}

TEST_F(LibraryErrors, NameWhatIsWrongWithATarget) {
    for (const double difficulty : {0.0, -1.0, std::nan("")})
        EXPECT_TRUE(
            refused(ccminer_target_from_difficulty(context_, "scrypt", difficulty, out_.data()), "positive"));
    EXPECT_TRUE(refused(ccminer_target_from_difficulty(context_, "scrypt", 1, nullptr), "`target`"));
    EXPECT_TRUE(refused(ccminer_target_from_bits(context_, 0xf0ff0f1e, out_.data()), "byte order"));
    int meets = 1;
    EXPECT_TRUE(
        refused(ccminer_check_header(context_, "scrypt", in_.data(), 79, nullptr, nullptr, &meets), "84"));
    EXPECT_EQ(meets, 0);
}

TEST_F(LibraryErrors, IncludeAnAbsurdThreadCount) {
    EXPECT_TRUE(refused(ccminer_use_cpu(context_, -1), "not -1"));
    EXPECT_TRUE(refused(ccminer_use_cpu(context_, 4097), "4096"));
}

TEST_F(LibraryErrors, LeaveTheContextUsableWhenAGpuIsMissing) {
    for (const int index : {-1, ccminer_gpu_count()}) {
        EXPECT_EQ(ccminer_use_gpu(context_, index, nullptr), CCMINER_NO_DEVICE);
        EXPECT_STRNE(ccminer_last_error(context_), "");
    }
    EXPECT_EQ(ccminer_hash_headers(context_, "blake", in_.data(), 80, 1, out_.data()), CCMINER_OK);
    EXPECT_STREQ(ccminer_last_error(context_), "");
}

TEST_F(LibraryErrors, DoNotIncludeEmptyBatches) {
    EXPECT_EQ(ccminer_hash_headers(context_, "scrypt", nullptr, 80, 0, nullptr), CCMINER_OK);
    EXPECT_EQ(ccminer_hash_messages(context_, CCMINER_BLAKE_256, nullptr, 64, 0, nullptr), CCMINER_OK);
}

TEST(Library, TakesANullContext) {
    EXPECT_EQ(ccminer_use_cpu(nullptr, 1), CCMINER_INVALID_ARGUMENT);
    EXPECT_STRNE(ccminer_last_error(nullptr), "");
    ccminer_cancel(nullptr);
    ccminer_resume(nullptr);
    ccminer_destroy(nullptr);
}

TEST(Library, NamesItsVersionAndEachStatus) {
    EXPECT_STREQ(ccminer_version(), kVersion);
    std::set<std::string> texts;
    for (int status = CCMINER_OK; status <= CCMINER_CANCELLED + 1; ++status) {
        EXPECT_TRUE(texts.insert(ccminer_status_text(static_cast<ccminer_status>(status))).second);
    }
}

}  // namespace
}  // namespace ccminer::test
