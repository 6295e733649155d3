#include "cli/search/progress.h"

#include "tests/support/search_queries.h"

namespace ccminer::test {
namespace {

/// A search at 2^30 hashes a second, by a made-up clock.
class ReportedSearch : public testing::Test {
protected:
    static constexpr double kRate = 0x1p30;

    void seek(const std::string& conditions) {
        const SearchQuery query = query_of("create2 --init-code 00 " + conditions);
        request.space = read_puzzle(query).space(0);
        request.goal = read_goal(query);
    }

    /// All that is logged in so many seconds.
    std::string told_within(double seconds, bool on_terminal = false) {
        ProgressReporter reporter(request, background, on_terminal);
        for (int tick = 0; tick <= 4 * seconds; ++tick) {
            progress.searched = static_cast<std::uint64_t>(kRate / 4 * tick);
            reporter.observe({{}, progress, kRate}, Instant{} + Seconds{tick / 4.0});
        }
        return log.take();
    }

    CapturedLog log;
    SearchRequest request;
    SearchBackground background;
    SearchProgress progress;
};

TEST_F(ReportedSearch, BeginsWithTheExpectedTime) {
    seek("--zero-bits 35");
    request.count = 10;
    EXPECT_EQ(told_within(1), "Expected time at 1.07 GH/s: 32 s for a hit, 5 min 20 s for all\n");
}

TEST_F(ReportedSearch, ATerminalSeesTheRateTheOddsAndTheBestSoFar) {
    seek("--starts-with c0ffee00");
    progress.record = 29;
    // 1 - 1/e after the mean time.
    EXPECT_TRUE(
        told_within(4, true).ends_with("\n1.07 GH/s, 63% chance of a hit by now, best 29 of 32 bits\n"));
}

TEST_F(ReportedSearch, ALogGetsEverFewerLines) {
    seek("--zero-bits 48");
    EXPECT_EQ(std::ranges::count(told_within(60), '\n'), 4);
    EXPECT_EQ(std::ranges::count(told_within(1500), '\n'), 9);
}

TEST_F(ReportedSearch, OfRecordsSaysWhatAnHourBrings) {
    seek("--best leading-zeros");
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
    seek("--zero-bits 54");  // half a year
    EXPECT_EQ(told_within(20), "");
    seek("--zero-bits 55");
    EXPECT_TRUE(told_within(0.5).starts_with("This search would take over a year"));
}

TEST_F(ReportedSearch, OfOverAnHourSuggestsAStateFileOnce) {
    background.suggests_state = true;
    seek("--zero-bits 41");  // 34 minutes
    EXPECT_FALSE(contains(told_within(20), "--state"));
    for (const std::uint64_t count : {std::uint64_t{2}, SearchRequest::kAll}) {
        request.count = count;
        const std::string text = told_within(20);
        EXPECT_TRUE(contains(text, "--state FILE"));
        EXPECT_EQ(text.find("--state"), text.rfind("--state"));
    }
    request.time_limit = Seconds{60};
    EXPECT_FALSE(contains(told_within(20), "--state"));
}

TEST_F(ReportedSearch, ShowsTheMonitorsItsAddressesAndItsOdds) {
    seek("--zero-bits 32");
    std::vector<SearchResult> results(12);
    for (std::size_t i = 0; i < results.size(); ++i) results[i].digest.back() = static_cast<std::uint8_t>(i);
    request.from.found = 11;
    ProgressReporter reporter(request, {"zero bits 32", std::span(results).first(11)}, false);
    EXPECT_EQ(reporter.stats().expected_seconds, std::nullopt);
    reporter.observe(
        {{&results.back(), 1}, {.searched = kNonceCount + 7, .found = 12, .last_result = 7}, kRate}, {});

    const SearchStats stats = reporter.stats();
    EXPECT_EQ(std::tuple(stats.goal, stats.tries, stats.found, stats.expected_seconds, stats.is_finished),
              std::tuple("zero bits 32", kNonceCount + 7, 12U, 4.0, false));
    EXPECT_NEAR(stats.chance_so_far, 0.632, 0.001);
    ASSERT_EQ(stats.recent_results.size(), 10U);
    EXPECT_EQ(to_lower(stats.recent_results.front()), formatted("0x{:040x}", 11));
    reporter.finish();
    EXPECT_TRUE(reporter.stats().is_finished);
}

}  // namespace
}  // namespace ccminer::test
