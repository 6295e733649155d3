// Lists of patterns, their odds and their benchmark, against brute force.
#include <cmath>

#include "cpu/cpu.h"
#include "cpu/levels.h"
#include "search/workload.h"
#include "tests/support/messages.h"
#include "tests/support/random_goals.h"

namespace ccminer::test {
namespace {

Goal goal_with(const std::string& options) {
    return read_goal(query_of("create2" + options));
}

class SaltsAtLevel : public testing::TestWithParam<std::size_t> {};

TEST_P(SaltsAtLevel, OfEveryRecipeAndAnyListsAreThoseOfBruteForce) {
    const SimdLevel& level = simd_levels()[GetParam()];
    if (!level.usable) GTEST_SKIP() << "this processor lacks " << level.name;
    const std::unique_ptr<Backend> backend = make_cpu_backend({1, std::string(level.name)});
    backend->prepare({HashFunction::keccak256}, {});
    expect_salts_of_brute_force(*backend, GetParam(), 512);
}

INSTANTIATE_TEST_SUITE_P(Cpu, SaltsAtLevel, testing::Range<std::size_t>(0, simd_levels().size()));

TEST(PatternLists, HaveTheResultsAndTheOddsOfRandomAddresses) {
    std::mt19937 random(8);
    std::vector<std::pair<Hash256, std::string>> samples(1000);
    for (auto& [digest, address] : samples) {
        std::ranges::copy(random_bytes(random, digest.size()), digest.begin());
        address = eip55_text(address_in(digest));
    }
    for (int round = 0; round < 20; ++round) {
        const RandomGoal judge(random);
        const Goal goal = goal_with(judge.options());
        double results = 0;
        for (const auto& [digest, address] : samples) {
            ASSERT_EQ(goal.is_result(digest, 0), judge.holds_for(address)) << address << judge.options();
            results += judge.holds_for(address) ? 1 : 0;
        }
        const double mean = goal.chance(0) * static_cast<double>(samples.size());
        EXPECT_NEAR(results, mean, 1 + 4 * std::sqrt(mean * (1 - goal.chance(0)))) << judge.options();
    }
}

TEST(PatternLists, HaveExactlyTheOddsOfCountingEveryCase) {
    std::mt19937 random(9);
    for (int round = 0; round < 25; ++round) {
        // Only the last three digits matter, and each may be a capital or not.
        std::vector<std::string> ends(2 + random() % 8, "XXX");
        for (std::string& end : ends) std::ranges::generate(end, [&] { return "XX01aAb"[random() % 7]; });
        const unsigned mask = random() % 0x1000 & 0x888;
        const std::string start(37, 'X');
        const bool is_cased = round % 2 == 0;
        ends.emplace_back("000");
        const Goal goal =
            goal_with(formatted(" --matching {}{} --mask {:#x} --value 0{}", start, join(ends, ',' + start),
                                mask, is_cased ? " --case-sensitive" : ""));
        int count = 0;
        for (unsigned number = 0; number < 8 * 0x1000; ++number) {
            const auto fits = [&](const std::string& end) {
                for (int i = 0; i < 3; ++i) {
                    const bool is_capital = (number >> (12 + i) & 1) != 0;
                    const std::string_view digits = is_capital ? "0123456789ABCDEF" : "0123456789abcdef";
                    const char digit = digits[number >> (8 - 4 * i) & 15];
                    if (end[i] != 'X' && (is_cased ? end[i] != digit : (end[i] | ' ') != (digit | ' ')))
                        return false;
                }
                return true;
            };
            count += (number & mask) == 0 && std::ranges::any_of(ends, fits);
        }
        EXPECT_DOUBLE_EQ(goal.chance(0), count / 32768.0) << join(ends, ",");
    }
}

TEST(PatternLists, ThatOverlapAreNotCountedTwice) {
    EXPECT_EQ(goal_with(" --starts-with 00,000,0x00").chance(0), 0x1p-8);
    EXPECT_DOUBLE_EQ(goal_with(" --contains 7").chance(0), 1 - std::pow(15.0 / 16, 40));
    // Texts without "00" end in another digit, or in one zero after another digit.
    double in_other = 1;
    double in_zero = 0;
    for (int digit = 0; digit < 40; ++digit)
        in_other = (in_other + std::exchange(in_zero, in_other / 16)) * 15 / 16;
    EXPECT_NEAR(goal_with(" --contains 00").chance(0), 1 - in_other - in_zero, 1e-12);

    const double three_zero_bytes = goal_with(" --zero-bytes 3").chance(0);
    EXPECT_NEAR(goal_with(" --zero-bytes 3 --contains 00").chance(0) / three_zero_bytes, 1, 1e-12);
    EXPECT_DOUBLE_EQ(goal_with(" --starts-with 1,2,3 --target 0x27" + std::string(38, 'f')).chance(0),
                     1.5 / 16);
}

TEST(PatternLists, ThatAreTooScatteredToCountGetAnEstimate) {
    // Each has a digit in either half of the address, and no two have the same place, so they are
    // independent.
    std::vector<std::string> patterns(20, std::string(40, 'X'));
    for (std::size_t i = 0; i < patterns.size(); ++i) patterns[i][i] = patterns[i][20 + i] = 'a';
    EXPECT_NEAR(goal_with(" --matching " + join(patterns, ",")).chance(0), 1 - std::pow(255.0 / 256, 20),
                1e-12);
}

TEST(PatternLists, GiveTheDevicesOnlyWhatDiffersAsAlternatives) {
    for (const char* single :
         {" --starts-with c0de", " --starts-with c0de,C0DE,c0dec0de", " --starts-with ab,AB --case-sensitive",
          " --starts-with c0de --contains 0d", " --zero-bits 8 --contains 00"}) {
        EXPECT_TRUE(goal_with(single).condition.alternatives.empty()) << single;
    }
    const HitCondition condition = goal_with(" --starts-with c0d1,c0d2 --ends-with 7").condition;
    EXPECT_EQ(to_hex(address_in(condition.pattern.mask)), "fffc" + std::string(35, '0') + 'f');
    ASSERT_EQ(condition.alternatives.size(), 2U);
    EXPECT_EQ(to_hex(address_in(condition.alternatives[0].mask)), "0003" + std::string(36, '0'));
    EXPECT_EQ(goal_with(" --starts-with c0d2,c0d1 --ends-with 7").condition, condition);
}

TEST(PatternLists, MayMakeUpTo1024Patterns) {
    std::vector<std::string> items;
    for (int i = 0; i < 32; ++i) items.push_back(formatted("{:03x}", 127 * i));
    const std::string options = formatted(" --starts-with {0} --ends-with {0}", join(items, ","));
    EXPECT_EQ(goal_with(options).chance(0), 1024 * 0x1p-24);
    EXPECT_TRUE(contains(thrown_text<UsageError>([&] { return goal_with(options + ",fff"); }),
                         "more than 1024 patterns"));
}

TEST(SearchWorkload, KeepsEveryAlternativeAtAnyRateOfHits) {
    std::vector<std::string> prefixes;
    for (int digit = 0; digit < 16; ++digit)
        prefixes.push_back(formatted("{0:x}{0:x}{0:x}{0:x}{0:x}{0:x}", digit));
    const SearchQuery query = query_of("create2 --init-code 00 --starts-with " + join(prefixes, ","));
    const Workload workload = search_workload(read_puzzle(query), read_goal(query));
    for (const double hashes_per_hit : {1e2, 1e5, 1e9}) {
        const HitCondition condition = workload.condition_for(hashes_per_hit);
        EXPECT_EQ(condition.alternatives.size(), 16U);
        EXPECT_NEAR(chance_of(condition) * hashes_per_hit, 1.5, 0.5);
    }
    EXPECT_EQ(workload.condition_for(0x1p20), read_goal(query).condition);
}

}  // namespace
}  // namespace ccminer::test
