// The tests of a search, from their options to their odds.
#include <cmath>

#include "tests/search/queries.h"
#include "tests/support/messages.h"
#include "util/pasted_hex.h"

namespace ccminer::test {
namespace {

Goal address_goal(const QueryTexts& texts, bool case_sensitive = false) {
    SearchQuery query = query_of(SearchKind::create2, texts);
    query.case_sensitive = case_sensitive;
    return read_goal(query);
}

/// The bytes before the address are ones that no test of zeros would pass.
Hash256 digest_with_address(std::string_view address) {
    Hash256 digest;
    digest.fill(0xff);
    std::ranges::copy(read_hex(address), &digest[kAddressInDigest]);
    return digest;
}

constexpr std::string_view kSomeAddress = "0x0000000000FFe8B47B3e2130213B802212439497";

TEST(GoalOfAnAddress, EachTestHoldsAtItsLimitAndNotBeyond) {
    const Hash256 digest = digest_with_address(kSomeAddress);
    const auto holds = [&](const QueryTexts& texts) { return address_goal(texts).is_result(digest, 0); };
    const std::pair<QueryTexts, QueryTexts> met_and_missed[] = {
        {{{&Q::zero_bits, "40"}}, {{&Q::zero_bits, "41"}}},
        {{{&Q::target, "ffe8b47b3e2130213b802212439497"}}, {{&Q::target, "ffe8b47b3e2130213b802212439496"}}},
        {{{&Q::starts_with, "0x0000000000fFe"}}, {{&Q::starts_with, "0000000000fff"}}},
        {{{&Q::ends_with, "497"}}, {{&Q::ends_with, "597"}}},
        {{{&Q::matching, "0X00000000ff" + std::string(27, 'x') + "7"}},
         {{&Q::matching, "0x0X00000000ff" + std::string(27, 'X') + "6"}}},
        {{{&Q::mask, "3fff"}, {&Q::value, "1497"}}, {{&Q::mask, "ffff"}, {&Q::value, "1497"}}},
        {{{&Q::zero_bits, "8"}, {&Q::ends_with, "7"}}, {{&Q::zero_bits, "8"}, {&Q::ends_with, "8"}}},
    };
    for (const auto& [met, missed] : met_and_missed) {
        EXPECT_TRUE(holds(met)) << met.front().second;
        EXPECT_FALSE(holds(missed)) << missed.front().second;
    }
}

TEST(GoalOfAnAddress, TheCaseCountsOnlyWhenAsked) {
    const Hash256 digest = digest_with_address(kSomeAddress);
    EXPECT_TRUE(address_goal({{&Q::starts_with, "0000000000FFe8B"}}, true).is_result(digest, 0));
    EXPECT_FALSE(address_goal({{&Q::starts_with, "0000000000FFE8B"}}, true).is_result(digest, 0));
    EXPECT_EQ(address_goal({{&Q::starts_with, "1aB"}}, true).chance(0), 1.0 / (4096 * 4));
}

TEST(GoalOfAnAddress, RecordsCountDigitsOrBytes) {
    const Hash256 digest = digest_with_address("0000010022" + std::string(28, '3') + "00");
    for (const auto& [ranking, score] : {std::pair("leading-zeros", 5U), std::pair("zero-bytes", 4U)}) {
        const Goal goal = address_goal({{&Q::best, ranking}});
        EXPECT_EQ(goal.score(digest), score);
        EXPECT_TRUE(meets(digest, goal.test_after(score - 1)) && goal.is_result(digest, score - 1));
        EXPECT_FALSE(meets(digest, goal.test_after(score)) || goal.is_result(digest, score));
    }
}

TEST(GoalOfADigest, DigitTestsAgreeWithTheDigestsText) {
    std::mt19937 random(4);
    for (int round = 0; round < 100; ++round) {
        Hash256 digest;
        std::ranges::copy(random_bytes(random, digest.size()), digest.begin());
        const std::string text = to_hex(digest);
        const Goal goal =
            read_goal(query_of(SearchKind::message, {{&Q::starts_with, text.substr(0, 1 + random() % 9)},
                                                     {&Q::ends_with, text.substr(55 + random() % 9)},
                                                     {&Q::target, text}}));
        // Whatever the record, the devices are asked for every digest that is a result.
        for (unsigned record = 0; record <= goal.top_score(); ++record)
            ASSERT_TRUE(meets(digest, goal.test_after(record)) && goal.is_result(digest, record)) << text;
        digest.back() ^= 1;
        ASSERT_FALSE(goal.is_result(digest, 0)) << text;
    }
}

TEST(Odds, AreExact) {
    EXPECT_EQ(address_goal({{&Q::starts_with, "00ab"}, {&Q::zero_bits, "7"}}).chance(0), 0x1p-16);
    EXPECT_EQ(address_goal({{&Q::mask, "3fff"}, {&Q::value, "0"}}).chance(0), 0x1p-14);
    EXPECT_DOUBLE_EQ(address_goal({{&Q::target, "2" + std::string(38, 'f')}}).chance(0), 3.0 / 256);
    EXPECT_EQ(address_goal({{&Q::best, "leading-zeros"}}).chance(7), 0x1p-32);
    EXPECT_NEAR(address_goal({{&Q::best, "zero-bytes"}}).chance(0), 1 - std::pow(255.0 / 256, 20), 1e-12);
    EXPECT_EQ(address_goal({{&Q::best, "zero-bytes"}}).chance(20), 0);
}

TEST(BadTests, AreRefusedWithTheRemedy) {
    const std::pair<QueryTexts, std::string_view> cases[] = {
        {{}, "say what to look for"},
        {{{&Q::zero_bits, "8"}, {&Q::starts_with, "01"}}, "--starts-with: it contradicts --zero-bits"},
        {{{&Q::target, "1" + std::string(39, '0')}, {&Q::starts_with, "11"}}, "contradicts --target"},
        {{{&Q::ends_with, "1"}, {&Q::mask, "1"}, {&Q::value, "0"}}, "change or leave out one of them"},
        {{{&Q::starts_with, std::string(30, 'a')}, {&Q::ends_with, std::string(30, 'b')}}, "contradicts"},
        {{{&Q::starts_with, "1"}, {&Q::best, "leading-zeros"}}, "--best: it contradicts --starts-with"},
        {{{&Q::mask, "0f"}, {&Q::value, "10"}}, "widen the mask"},
        {{{&Q::mask, "0f"}}, "give both"},
        {{{&Q::zero_bits, "161"}}, "from 0 to 160"},
        {{{&Q::starts_with, std::string(41, '0')}}, "give from 1 to 40"},
        {{{&Q::starts_with, ""}}, "give from 1 to 40"},
        {{{&Q::starts_with, "c0ffeg"}}, "--starts-with: "},
        {{{&Q::matching, "abXX"}}, "a pattern is 40 hex digits"},
        {{{&Q::best, "zeros"}}, "leading-zeros or zero-bytes"},
    };
    for (const auto& refused : cases) {
        EXPECT_TRUE(
            contains(thrown_text<UsageError>([&] { return address_goal(refused.first); }), refused.second));
    }
    const QueryTexts two_cases = {{&Q::starts_with, "a"}, {&Q::matching, "A" + std::string(39, 'X')}};
    EXPECT_TRUE(
        contains(thrown_text<UsageError>([&] { return address_goal(two_cases, true); }), "contradicts"));
}

}  // namespace
}  // namespace ccminer::test
