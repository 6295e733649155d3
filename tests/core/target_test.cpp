#include "core/target.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/header.h"
#include "tests/support/messages.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

/// 64 digits with `digits` starting at the given one.
std::string target_hex(std::size_t position, const std::string& digits) {
    return std::string(64, '0').replace(position, digits.size(), digits);
}

Hash256 digest_of(const Target& target) {
    Hash256 digest;
    for (std::size_t i = 0; i < 8; ++i) store_le32(&digest[4 * i], target.words[i]);
    return digest;
}

TEST(Target, FromDifficultyIsExact) {
    EXPECT_EQ(Target::from_difficulty(1, 1).hex(), target_hex(8, "ffff"));
    EXPECT_EQ(Target::from_difficulty(32, 65536).hex(), target_hex(5, "7fff8"));
    // From Python's exact fractions.
    EXPECT_EQ(Target::from_difficulty(0.1, 65536).hex(),
              "0009fff5ffffffffd80028000000009fff5ffffffffd80028000000009fff5ff");
    EXPECT_EQ(Target::from_difficulty(12345.678, 128).hex(),
              "0000000002a77789195ecb6133a846e0144929cd34a0a4f354981cdb4769acc0");
    EXPECT_EQ(Target::from_difficulty(3, 1).hex(),
              "0000000055550000000000000000000000000000000000000000000000000000");
    EXPECT_EQ(Target::from_difficulty(1e60, 1).hex(),
              "00000000000000000000000000000000000000000000000000000000019b5eaf");
}

TEST(Target, FromDifficultyClampsAndRefuses) {
    EXPECT_EQ(Target::from_difficulty(0x1p-32, 1).hex(), target_hex(0, "ffff"));
    EXPECT_EQ(Target::from_difficulty(0x1p-33, 1), Target::easiest());
    EXPECT_EQ(Target::from_difficulty(5e-324, 1e308), Target::easiest());
    EXPECT_EQ(Target::from_difficulty(1e308, 1), Target{});
    EXPECT_EQ(Target::from_difficulty(HUGE_VAL, 1), Target{});
    for (const double bad : {0.0, -1.0, std::nan("")}) {
        EXPECT_THROW((void)Target::from_difficulty(bad, 1), UsageError);
        EXPECT_THROW((void)Target::from_difficulty(1, bad), UsageError);
    }
}

TEST(Target, DifficultyAndExpectedHashesRoundTrip) {
    std::mt19937 random(1);
    for (int i = 0; i < 2000; ++i) {
        const double value = std::exp2(std::uniform_real_distribution(0.0, 120.0)(random));
        const Target target = Target::from_difficulty(value, 256);
        EXPECT_NEAR(target.difficulty() * 256 / value, 1, 1e-14);
        EXPECT_LT(Target::from_difficulty(std::nextafter(value, HUGE_VAL), 256).hex(), target.hex());
        EXPECT_NEAR(Target::from_expected_hashes(value).expected_hashes() / value, 1, 1e-14);
    }
    EXPECT_EQ(Target::from_expected_hashes(256).hex(), "00" + std::string(62, 'f'));
    EXPECT_EQ(Target::from_expected_hashes(0.5), Target::easiest());
    EXPECT_EQ(Target::from_expected_hashes(1e300), Target{});
    EXPECT_TRUE(std::isfinite(Target{}.difficulty()));
}

TEST(Target, ReadsCompactBits) {
    const std::pair<std::uint32_t, std::string> cases[] = {{0x1d00ffff, target_hex(8, "ffff")},
                                                           {0x1e0ffff0, target_hex(5, "ffff")},
                                                           {0x207fffff, target_hex(0, "7fffff")},
                                                           {0x2100ffff, target_hex(0, "ffff")},
                                                           {0x02123456, target_hex(60, "1234")},
                                                           {0x00123456, target_hex(0, "")},
                                                           {0x01803456, target_hex(0, "")},
                                                           {0x04923456, "invalid"},
                                                           {0x21010000, "invalid"},
                                                           {0xff123456, "invalid"}};
    for (const auto& [bits, hex] : cases) {
        const auto target = Target::from_bits(bits);
        EXPECT_EQ(target ? target->hex() : "invalid", hex) << std::hex << bits;
    }
}

TEST(Target, ReadsHexAndCountsZeros) {
    const Target target = Target::from_hex(target_hex(9, "3A")).value_or(Target{});
    EXPECT_EQ(target.hex(), target_hex(9, "3a"));
    EXPECT_EQ(target.leading_zero_bits(), 38);
    EXPECT_EQ(Target{}.leading_zero_bits(), 256);
    EXPECT_EQ(Target::easiest().leading_zero_bits(), 0);
    EXPECT_FALSE(Target::from_hex(std::string(62, '0')));
    EXPECT_FALSE(Target::from_hex(target_hex(3, "g")));
}

TEST(Target, IsMetAsItsHexCompares) {
    std::mt19937 random(2);
    for (int i = 0; i < 2000; ++i) {
        Target target;
        std::ranges::generate(target.words, std::ref(random));
        Target near = target;
        std::generate_n(near.words.begin(), i % 9, std::ref(random));  // the words above these tie
        EXPECT_EQ(meets(digest_of(near), target), near.hex() <= target.hex());
        EXPECT_EQ(Target::from_digest(digest_of(near)), near);
    }
}

TEST(NonceRange, PiecesCoverItOnce) {
    std::mt19937 random(3);
    for (int i = 0; i < 200; ++i) {
        const auto first = static_cast<std::uint32_t>(i == 0 ? 0 : random());
        NonceRange range{first, kNonceCount - first};
        std::uint64_t next = first;
        while (range.count > 0) {
            const std::uint64_t most = 1 + random() / 4;
            const NonceRange piece = range.take(most);
            ASSERT_EQ(piece.first, next);
            ASSERT_EQ(piece.count, std::min(most, kNonceCount - next));
            next += piece.count;
        }
        EXPECT_EQ(next, kNonceCount);
    }
}

TEST(Hex, RoundTripsAndRefuses) {
    std::mt19937 random(4);
    for (std::size_t size = 0; size < 40; ++size) {
        const Bytes bytes = random_bytes(random, size);
        EXPECT_EQ(from_hex(to_hex(bytes)), bytes);
    }
    EXPECT_EQ(from_hex("0aFf"), (Bytes{0x0a, 0xff}));
    for (const char* bad : {"a", "0x", " 1", "g0", "-1"}) EXPECT_FALSE(from_hex(bad)) << bad;
}

TEST(Header, FindsItsFieldsInBothSizes) {
    const std::string front = "07000000" + std::string(128, 'a');
    const Header usual = Header::parse(front + "01020304" + "ffff001d" + "cd513f7c");
    const Header wide = Header::parse(front + "0102030405000000" + "ffff001d" + "cd513f7c");
    EXPECT_EQ(usual.time(), 0x04030201U);
    EXPECT_EQ(wide.time(), 0x0504030201U);
    for (const Header& header : {usual, wide}) {
        EXPECT_EQ(header.version(), 7U);
        EXPECT_EQ(header.bits(), 0x1d00ffffU);
        EXPECT_EQ(header.nonce(), 2084524493U);
        EXPECT_TRUE(to_hex(header.with_nonce(1).bytes()).ends_with("ffff001d01000000"));
    }
    EXPECT_THROW((void)Header::parse(front), UsageError);
    EXPECT_THROW((void)Header::parse(std::string(160, 'x')), UsageError);
    EXPECT_THROW(Header(Bytes(81)), UsageError);
}

}  // namespace
}  // namespace ccminer::test
