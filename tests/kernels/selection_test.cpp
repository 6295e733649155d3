#include <gtest/gtest.h>

#include <random>

#include "kernels/launch_config.h"
#include "salsa/romix_args.h"
#include "tests/support/captured_log.h"
#include "tests/support/text_checks.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

constexpr Pow kSmallN{HashFunction::scrypt, 1024};
constexpr Pow kLargeN{HashFunction::scrypt_jane, 32768};

TEST(KernelSelection, FollowsCapabilityAndNOnEveryCard) {
    for (int version = 10; version <= 200; ++version) {
        const ComputeCapability card{version / 10, version % 10};
        const char expected = version < 30   ? 'F'
                              : version < 35 ? 'K'
                              : version < 70 ? 'T'
                              : version < 80 ? 'V'
                                             : 'A';
        for (const Pow& pow :
             {kSmallN, Pow{HashFunction::scrypt_jane, 8192}, Pow{HashFunction::keccak256, 0}}) {
            EXPECT_EQ(select_kernel({}, card, pow).letter, expected) << card.text();
        }
        EXPECT_EQ(select_kernel({}, card, kLargeN).letter, std::tolower(expected)) << card.text();
    }
}

TEST(KernelSelection, RefusesALetterAboveTheCardAndNamesOneThatRuns) {
    EXPECT_EQ(select_kernel('F', {12, 0}, kSmallN).letter, 'F');
    const std::string text = thrown_text<UsageError>([] { return select_kernel('A', {7, 5}, kSmallN); });
    EXPECT_TRUE(contains(text, "8.0"));
    EXPECT_TRUE(contains(text, "-l V"));
}

TEST(KernelSelection, KeepsCudaminersAliasesAndLimits) {
    for (const auto& [alias, letter, warps, threads] : {std::tuple{'L', 'F', 16U, 1U},
                                                        {'X', 'f', 32U, 4U},
                                                        {'Y', 'K', 32U, 1U},
                                                        {'k', 'k', 32U, 4U},
                                                        {'Z', 'T', 24U, 1U},
                                                        {'t', 't', 32U, 4U}}) {
        const KernelTraits* kernel = find_kernel(alias);
        ASSERT_NE(kernel, nullptr);
        EXPECT_EQ(std::tuple(kernel->letter, kernel->max_warps, kernel->threads_per_hash),
                  std::tuple(letter, warps, threads));
    }
    EXPECT_EQ(find_kernel('S'), nullptr);
    EXPECT_EQ(find_kernel('\0'), nullptr);
}

TEST(KernelSelection, ReadsACapability) {
    EXPECT_EQ(ComputeCapability::parse("12.1"), (ComputeCapability{12, 1}));
    for (const char* text : {"", "9", "90", "0.9", "9.10", "9.0.1", "-9.0", "a.b"}) {
        EXPECT_THROW(std::ignore = ComputeCapability::parse(text), UsageError) << text;
    }
}

TEST(LaunchList, ReadsEveryFormOfItem) {
    const std::vector<LaunchRequest> expected{
        {}, {'K', {}}, {{}, Geometry{32, 8}}, {'T', Geometry{2304, 24}}, {'f', Geometry{7, 1}}};
    EXPECT_EQ(parse_launch_list("AUTO,Y,32x8, T2304x24,X007x1"), expected);
}

TEST(LaunchList, NamesTheCauseAndAConfigThatWouldDo) {
    for (const auto& [text, cause] : {std::pair{"", "empty"},
                                      {"K32x8,", "empty"},
                                      {"S27x3", "none of the letters"},
                                      {"K32X8", "lower-case x"},
                                      {"K32", "lower-case x"},
                                      {"K1x2x3", "lower-case x"},
                                      {"Kx8", "number of blocks"},
                                      {"K-1x8", "number of blocks"},
                                      {"K32x8w", "number of warps"},
                                      {"K0x8", "1 to 1048576 blocks"},
                                      {"K32x0", "warps"},
                                      {"K99999999999999999999x8", "1 to 1048576 blocks"},
                                      {"K1x4294967297", "warps"}}) {
        const std::string message =
            thrown_text<UsageError>([item = text] { return parse_launch_list(item); });
        EXPECT_TRUE(contains(message, cause));
        EXPECT_TRUE(contains(message, "T128x8"));
    }
    EXPECT_TRUE(contains(thrown_text<UsageError>([] { return parse_launch_list("T30x32"); }),
                         "at most 24 warps a block, not 32; use -l T40x24"));
    EXPECT_TRUE(contains(thrown_text<UsageError>([] {
                             return check_launch_request({{}, Geometry{8, 32}}, {9, 0}, kSmallN);
                         }),
                         "-l A16x16"));
}

TEST(LaunchList, ReadsBackWhatItWritesAndSurvivesAnyEdit) {
    std::mt19937 random(1);
    const std::string_view alphabet = "0123456789xX,KTafS -";
    for (int i = 0; i < 5000; ++i) {
        const KernelTraits& kernel = kernel_table()[random() % kernel_table().size()];
        const LaunchRequest request{kernel.letter,
                                    Geometry{static_cast<std::uint32_t>(1 + random() % kMaxBlocks),
                                             static_cast<std::uint32_t>(1 + random() % kernel.max_warps)}};
        std::string text = request.text();
        ASSERT_EQ(parse_launch_list(text), std::vector{request}) << text;

        text[random() % text.size()] = alphabet[random() % alphabet.size()];
        try {
            for (const LaunchRequest& item : parse_launch_list(text)) {
                ASSERT_EQ(parse_launch_list(item.text()), std::vector{item}) << text;
            }
        } catch (const UsageError& error) {
            ASSERT_TRUE(contains(error.what(), ";")) << "no remedy for " << text;
        }
    }
}

TEST(Divider, IsExactForEveryRowIndex) {
    std::mt19937 random(2);
    for (int i = 0; i < 20000; ++i) {
        const std::uint32_t divisor =
            i < 100 ? i + 1 : 1 + (static_cast<std::uint32_t>(random()) >> (1 + random() % 31));
        const std::uint32_t multiple = 0x7fffffff / divisor * divisor;
        for (const std::uint32_t x : {0U, divisor - 1, multiple, (multiple - 1) & 0x7fffffff, 0x7fffffffU,
                                      static_cast<std::uint32_t>(random() >> 1)}) {
            ASSERT_EQ(Divider::by(divisor).divide(x), x / divisor) << x << " / " << divisor;
        }
    }
}

}  // namespace
}  // namespace ccminer::test
