#include "cli/search/progress.h"

#include "search/query.h"
#include "tests/support/captured_log.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

/// A search at 2^30 hashes a second, by a made-up clock.
class ReportedSearch : public testing::Test {
protected:
    static constexpr double kRate = 0x1p30;

    void seek(SearchQuery::Text SearchQuery::*test, const char* text) {
        SearchQuery query;
        query.kind = SearchKind::create2;
        query.init_code = "00";
        query.*test = text;
        request.space = read_puzzle(query).space(0);
        request.goal = read_goal(query);
    }

    /// All that is logged in so many seconds.
    std::string told_within(double seconds, bool on_terminal = false) {
        ProgressReporter reporter(request, on_terminal);
        for (int tick = 0; tick <= 4 * seconds; ++tick) {
            progress.searched = static_cast<std::uint64_t>(kRate / 4 * tick);
            reporter.observe({{}, progress, kRate}, Instant{} + Seconds{tick / 4.0});
        }
        return log.take();
    }

    CapturedLog log;
    SearchRequest request;
    SearchProgress progress;
};

TEST_F(ReportedSearch, BeginsWithTheExpectedTime) {
    seek(&SearchQuery::zero_bits, "35");
    request.count = 10;
    EXPECT_EQ(told_within(1), "Expected time at 1.07 GH/s: 32 s for a hit, 5 min 20 s for all\n");
}

TEST_F(ReportedSearch, ATerminalSeesTheRateTheOddsAndTheBestSoFar) {
    seek(&SearchQuery::starts_with, "c0ffee00");
    progress.record = 29;
    // 1 - 1/e after the mean time.
    EXPECT_TRUE(
        told_within(4, true).ends_with("\n1.07 GH/s, 63% chance of a hit by now, best 29 of 32 bits\n"));
}

TEST_F(ReportedSearch, ALogGetsEverFewerLines) {
    seek(&SearchQuery::zero_bits, "48");
    EXPECT_EQ(std::ranges::count(told_within(60), '\n'), 4);
    EXPECT_EQ(std::ranges::count(told_within(1500), '\n'), 9);
}

TEST_F(ReportedSearch, OfRecordsSaysWhatAnHourBrings) {
    seek(&SearchQuery::best, "leading-zeros");
    EXPECT_TRUE(contains(told_within(1), "8 leading zeros in a minute, 10 in an hour, 11 in a day"));
}

TEST_F(ReportedSearch, OfARangeSaysHowMuchIsLeft) {
    request.space = NonceSpace(Header(), {0, kNonceCount});
    request.goal = {Target::from_expected_hashes(1e30)};
    const std::string text = told_within(1, true);
    EXPECT_TRUE(contains(text, "3.5 s for the whole range\n"));
    EXPECT_TRUE(contains(text, "Scanned 12.5% at 1.07 GH/s, 0 found, 3.5 s left"));
    EXPECT_FALSE(contains(text, "over a year"));
}

TEST_F(ReportedSearch, OfOverAYearSaysSoEvenIfItIsToBeQuiet) {
    request.rig.report.quiet = true;
    seek(&SearchQuery::zero_bits, "54");  // half a year
    EXPECT_EQ(told_within(20), "");
    seek(&SearchQuery::zero_bits, "55");
    EXPECT_TRUE(told_within(0.5).starts_with("This search would take over a year"));
}

}  // namespace
}  // namespace ccminer::test
