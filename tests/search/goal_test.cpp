// The conditions of a search, from their options to their odds.
#include <cmath>

#include "tests/support/messages.h"
#include "tests/support/search_queries.h"
#include "util/pasted_hex.h"

namespace ccminer::test {
namespace {

Goal address_goal(const std::string& options) {
    return read_goal(query_of("create2 " + options));
}

/// The bytes before the address are ones that no count of zeros would pass.
Hash256 digest_with_address(std::string_view address) {
    Hash256 digest;
    digest.fill(0xff);
    std::ranges::copy(read_hex(address), &digest[kAddressInDigest]);
    return digest;
}

constexpr std::string_view kSomeAddress = "0x0000000000FFe8B47B3e2130213B802212439497";

TEST(GoalOfAnAddress, EachConditionHoldsAtItsLimitAndNotBeyond) {
    const Hash256 digest = digest_with_address(kSomeAddress);
    const std::pair<std::string, std::string> met_and_missed[] = {
        {"--zero-bits 40", "--zero-bits 41"},
        {"--zero-bytes 5", "--zero-bytes 6"},
        {"--target ffe8b47b3e2130213b802212439497", "--target ffe8b47b3e2130213b802212439496"},
        {"--starts-with 0x0000000000fFe", "--starts-with 0000000000fff"},
        {"--ends-with 123, 497", "--ends-with 123,597"},
        {"--contains 39497", "--contains ff00"},
        {"--matching 0X00000000ff" + std::string(27, 'x') + "7",
         "--matching 0x0X00000000ff" + std::string(27, 'X') + "6"},
        {"--mask 3fff --value 0x1497", "--mask ffff --value 0x1497"},
        {"--zero-bits 8 --ends-with 7", "--zero-bits 8 --ends-with 8"},
        {"--starts-with 0000000000FFe8B --case-sensitive", "--starts-with 0000000000FFE8B --case-sensitive"},
    };
    for (const auto& [met, missed] : met_and_missed) {
        EXPECT_TRUE(address_goal(met).is_result(digest, 0)) << met;
        EXPECT_FALSE(address_goal(missed).is_result(digest, 0)) << missed;
    }
}

TEST(GoalOfAnAddress, HookFlagsAreItsLowestBitsInAnySpelling) {
    CapturedLog log;
    for (const std::string flags :
         {"beforeSwap,afterSwap,afterSwapReturnDelta", "AFTER_SWAP, before_swap, afterswapreturndelta",
          "Hooks.BEFORE_SWAP_FLAG,AFTER_SWAP_FLAG,AFTER_SWAP_RETURNS_DELTA_FLAG"}) {
        EXPECT_EQ(address_goal("--hook-flags " + flags).condition,
                  address_goal("--mask 3fff --value c4").condition);
    }
    EXPECT_EQ(address_goal("--hook-flags none").condition, address_goal("--mask 3fff --value 0").condition);
    EXPECT_EQ(log.take(), "");
    EXPECT_EQ(address_goal("--hook-flags beforeSwapReturnDelta").chance(0), 0x1p-14);
    EXPECT_TRUE(contains(log.take(), "without beforeSwap"));
}

TEST(GoalOfAnAddress, RecordsCountDigitsOrBytes) {
    const Hash256 digest = digest_with_address("0000010022" + std::string(28, '3') + "00");
    for (const auto& [ranking, score] : {std::pair("leading-zeros", 5U), std::pair("zero-bytes", 4U)}) {
        const Goal goal = address_goal(formatted("--best {}", ranking));
        EXPECT_EQ(goal.score(digest), score);
        EXPECT_TRUE(meets(digest, goal.condition_after(score - 1)) && goal.is_result(digest, score - 1));
        EXPECT_FALSE(meets(digest, goal.condition_after(score)) || goal.is_result(digest, score));
    }
}

TEST(GoalOfADigest, DigitConditionsAgreeWithTheDigestsText) {
    std::mt19937 random(4);
    for (int round = 0; round < 100; ++round) {
        Hash256 digest;
        std::ranges::copy(random_bytes(random, digest.size()), digest.begin());
        const std::string text = to_hex(digest);
        const std::string start = text.substr(0, 1 + random() % 9);
        const Goal goal = read_goal(query_of(formatted("search --starts-with {} --ends-with {} --target 0x{}",
                                                       start, text.substr(55 + random() % 9), text)));
        // Whatever the record, the devices are asked for every digest that is a result.
        for (unsigned record = 0; record <= goal.top_score(); ++record)
            ASSERT_TRUE(meets(digest, goal.condition_after(record)) && goal.is_result(digest, record))
                << text;
        digest.back() ^= 1;
        ASSERT_FALSE(goal.is_result(digest, 0)) << text;
    }
}

TEST(Odds, AreExact) {
    EXPECT_EQ(address_goal("--starts-with 00ab --zero-bits 7").chance(0), 0x1p-16);
    EXPECT_EQ(address_goal("--starts-with 1aB --case-sensitive").chance(0), 1.0 / (4096 * 4));
    EXPECT_DOUBLE_EQ(address_goal("--target 2" + std::string(38, 'f')).chance(0), 3.0 / 256);
    EXPECT_EQ(address_goal("--best leading-zeros").chance(7), 0x1p-32);
    EXPECT_NEAR(address_goal("--best zero-bytes").chance(0), 1 - std::pow(255.0 / 256, 20), 1e-12);
    EXPECT_EQ(address_goal("--best zero-bytes --zero-bytes 4").chance(1),
              address_goal("--zero-bytes 4").chance(0));
    EXPECT_EQ(address_goal("--zero-bytes 20").chance(0), 0x1p-160);
    EXPECT_EQ(address_goal("--best zero-bytes").chance(20), 0);
    EXPECT_DOUBLE_EQ(Goal{Target::from_expected_hashes(1000)}.chance(0), 0.001);
}

TEST(BadConditions, AreRefusedWithTheRemedy) {
    const std::pair<std::string, std::string_view> cases[] = {
        {"", "say what to look for"},
        {"--case-sensitive", "say what to look for"},
        {"--zero-bits 8 --starts-with 01,02", "--starts-with: it contradicts --zero-bits"},
        {"--starts-with 11 --target 0x1" + std::string(39, '0'), "contradicts --target"},
        {"--ends-with 1 --mask 1 --value 0", "change or leave out one of them"},
        {"--ends-with 1 --hook-flags afterSwap", "contradicts --hook-flags"},
        {formatted("--starts-with {:a<30} --ends-with {:b<30}", "", ""), "contradicts"},
        {formatted("--starts-with a --matching A{:X<39} --case-sensitive", ""), "contradicts"},
        {"--contains abc --zero-bytes 19", "--zero-bytes: it contradicts --contains"},
        {"--starts-with 1 --best leading-zeros", "--best: it contradicts --starts-with"},
        {"--mask 0f --value 0x10", "widen the mask"},
        {"--mask 0f", "give both"},
        {"--mask 3fff --value 136", "--value: it could be hex or decimal"},
        {"--mask 16383 --value 0", "or else write 0x3fff"},
        {"--target 411376139330301510538742295639337626245683966408394965837152256",
         "write 0x10000000000000000000000000000000000000000000000000000"},
        {"--zero-bits 161", "from 0 to 160"},
        {"--zero-bytes 21", "from 0 to 20"},
        {"--starts-with " + std::string(41, '0'), "give from 1 to 40"},
        {"--starts-with", "give from 1 to 40"},
        {"--starts-with ab,", "an item of the list is empty"},
        {"--contains dead,Coffee", "c0ffee would look much the same"},
        {"--starts-with abXX", "use --matching"},
        {"--starts-with ab --starts-with cd", "as a list with commas"},
        {"--matching abXX", "a pattern is 40 hex digits"},
        {"--hook-flags beforeSwop", "beforeSwap, afterSwap"},
        {"--best zeros", "leading-zeros or zero-bytes"},
    };
    for (const auto& refused : cases) {
        EXPECT_TRUE(
            contains(thrown_text<UsageError>([&] { return address_goal(refused.first); }), refused.second));
    }
}

}  // namespace
}  // namespace ccminer::test
