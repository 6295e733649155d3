// The log's lines and its table.
#include "rig/reporter.h"

#include "rig/device_table.h"
#include "tests/support/fakes.h"

namespace ccminer::test {
namespace {

TEST(LogShapes, RatesSwitchUnitsWhereTheOldMinersDid) {
    const Reporter ccminer({});
    const Reporter cudaminer({.cudaminer_lines = true});
    EXPECT_EQ(ccminer.legacy_rate_text(9999), "9999.00 H/s");
    EXPECT_EQ(ccminer.legacy_rate_text(9.4e6), "9400.00 kH/s");
    EXPECT_EQ(ccminer.legacy_rate_text(1e7), "10.00 MH/s");
    EXPECT_EQ(ccminer.legacy_rate_text(3.5e10), "35.00 GH/s");
    EXPECT_EQ(ccminer.legacy_rate_text(1e13), "10.00 TH/s");
    EXPECT_EQ(cudaminer.legacy_rate_text(412340), "412.34 khash/s");
    EXPECT_EQ(cudaminer.legacy_rate_text(9.4e6), "9400 khash/s");
}

TEST(LogShapes, ShareAndJobLinesKeepTheirOldShapes) {
    const auto job = fake_job("a");
    Share share{job, {}, {}};
    share.digest[28] = 8;  // 2^227
    const Share block{
        job, {}, Hash256{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
    const ShareCounts totals{.accepted = 9, .stale = 1, .blocks = 1};
    const Verdict refused{Verdict::Outcome::rejected, "low difficulty", {}};

    const LogLines lines;
    Reporter ccminer({});
    Reporter cudaminer({.cudaminer_lines = true});
    const Reporter plain({.show_difficulty = false, .bracket_verdicts = true});
    ccminer.report_verdict(share, {}, totals, 412340);
    ccminer.report_verdict(share, refused, totals, 412340);
    plain.report_verdict(block, {}, totals, 412340);
    cudaminer.report_verdict(share, {}, totals, 412340);
    ccminer.report_job(*job);
    ccminer.report_job(*job);
    cudaminer.report_job(*job);
    EXPECT_EQ(lines.all(), (std::vector<std::string>{
                               "accepted: 9/10 (diff 0.125), 412.34 kH/s yes!",
                               "accepted: 9/10 (diff 0.125), 412.34 kH/s booooo",
                               "reject reason: low difficulty",
                               "accepted: 9/10 (90.00%), 412.34 kH/s (yay!!!) solved: 1",
                               "accepted: 9/10 (90.00%), 412.34 khash/s (yay!!!)",
                               "blakecoin block 100, diff 1000000.000",
                               "Stratum detected new block",
                           }));
}

TEST(LogShapes, ASmallDifficultyKeepsTwoDigits) {
    Share share{fake_job("a"), {}, {}};
    share.digest[30] = 1;  // 2^240, a scrypt pool's difficulty 1

    const LogLines lines;
    Reporter({}).report_verdict(share, {}, {.accepted = 1}, 2000);
    EXPECT_EQ(lines.all(), std::vector<std::string>{"accepted: 1/1 (diff 0.000015), 2000.00 H/s yes!"});
}

/// A second of its hashes holds a tenth of a share.
Stats two_workers_on_one_card() {
    DeviceStats gpu;
    gpu.facts.label = "GPU #0";
    gpu.state = DeviceState::hashing;
    gpu.rate = 5e6;
    gpu.sensors.celsius = 61;
    gpu.sensors.watts = 500;
    gpu.hardware_errors = 1;
    gpu.shares = {.accepted = 12, .rejected = 1, .stale = 2};
    Stats stats;
    stats.has_work = true;
    stats.devices = {gpu, gpu};
    stats.pools.emplace_back().job = {.id = "a", .hashes_per_share = 1e8, .hashes_per_block = 9 * 86400e7};
    return stats;
}

TEST(DeviceTable, CountsTheWattsOfASharedCardOnce) {
    Stats stats = two_workers_on_one_card();
    stats.devices[1].state = DeviceState::restarting;
    stats.devices[1].rate = 0;
    EXPECT_EQ(device_table(stats), (std::vector<std::string>{
                                       "Device         Rate  Temp   Power    H/J Acc/Rej/HW errors",
                                       "GPU #0    5.00 MH/s  61 C   500 W    10k            12/3/1",
                                       "GPU #0   restarting  61 C   500 W      0            12/3/1",
                                       "All       5.00 MH/s     -   500 W    10k             0/0/2",
                                       "Expected: share 20 s, block 18 days",
                                   }));
}

TEST(DeviceTable, HasNoColumnsForSharesInABenchmark) {
    Stats stats = two_workers_on_one_card();
    stats.activity = Activity::benchmark;
    stats.pools.clear();
    stats.devices.resize(1);
    stats.devices[0].hits = 40;
    EXPECT_EQ(device_table(stats), (std::vector<std::string>{
                                       "Device         Rate  Temp   Power    H/J    Hits/HW errors",
                                       "GPU #0    5.00 MH/s  61 C   500 W    10k              40/1",
                                   }));
}

/// A run of 100 s at the pool "main", in which two results were accepted, one was rejected and three were
/// dropped.
Stats finished_run(bool is_solo) {
    Stats stats = two_workers_on_one_card();
    stats.devices.resize(1);
    stats.devices[0].hardware_errors = 0;
    stats.devices[0].hashes = 500000000;
    stats.uptime_seconds = 100;
    stats.accepted_hashes = 2e8;
    PoolStats& pool = stats.pools[0];
    pool.status.name = "main";
    pool.job->difficulty = 16;
    pool.job->is_solo = is_solo;
    pool.best_share_on_pool_scale = 40;
    pool.rejects = {{"duplicate", 1}};
    pool.drops = {{"its job has been replaced", 3}};
    stats.shares = pool.shares = {.accepted = 2, .rejected = 1, .dropped = 3, .blocks = is_solo ? 2U : 0U};
    return stats;
}

TEST(Summary, GivesTheReasonsOfRejectedAndDroppedShares) {
    const LogLines lines;
    report_summary(finished_run(false));
    EXPECT_EQ(lines.all(), (std::vector<std::string>{
                               "Summary of 1 min 40 s: 2 shares accepted, 1 rejected, 3 dropped",
                               "  Mean rate 5.00 MH/s, or 2.00 MH/s going by shares",
                               "  Best share at main: 40, at difficulty 16",
                               "  Rejected 1: duplicate",
                               "  Dropped 3: its job has been replaced",
                           }));
    EXPECT_EQ(device_table(finished_run(false)).at(2), "Dropped shares: 3");
}

TEST(Summary, SpeaksOfBlocksInSoloMining) {
    const Stats stats = finished_run(true);
    const LogLines lines;
    Reporter({}).report_expected_times(stats);
    report_summary(stats);
    EXPECT_EQ(lines.all(), (std::vector<std::string>{
                               "Expected time to a block: 18 days",
                               "Summary of 1 min 40 s: 2 blocks accepted, 1 rejected, 3 dropped",
                               "  Mean rate 5.00 MH/s",
                               "  Rejected 1: duplicate",
                               "  Dropped 3: its job has been replaced",
                           }));
    EXPECT_EQ(device_table(stats).at(2), "Dropped blocks: 3");
    EXPECT_EQ(device_table(stats).at(3), "Expected: block 18 days");
}

TEST(Summary, NeverCallsTheSharesOfABackupPoolBlocks) {
    Stats stats = finished_run(true);
    stats.pools.emplace_back().status.url = "stratum+tcp://pool.example:3333";
    EXPECT_TRUE(stats.is_solo());
    stats.pools[1].shares.accepted = 1;
    EXPECT_FALSE(stats.is_solo());
}

TEST(DeviceTable, FitsEightyColumnsWithLargeFigures) {
    Stats stats = two_workers_on_one_card();
    stats.devices.resize(16, stats.devices[0]);
    for (std::size_t i = 0; i < stats.devices.size(); ++i) {
        DeviceStats& gpu = stats.devices[i];
        gpu.facts.label = formatted("GPU #{}", i);
        gpu.rate = i == 0 ? 1.5 : 35.55e9;
        gpu.sensors = {};
        gpu.sensors.celsius = 101;
        gpu.sensors.watts = 1200;
        gpu.shares = stats.shares = {.accepted = 9999999, .rejected = 99999};
    }
    stats.pools[0].job = {.id = "a", .hashes_per_share = 1e27, .hashes_per_block = 1e28};
    for (const std::string& line : device_table(stats)) {
        EXPECT_LE(std::string("[2026-01-01 00:00:00] " + line).size(), 80U) << line;
    }
}

TEST(ExpectedTimes, AreLoggedOnceEveryDeviceHasARateAndAgainForEachPool) {
    Stats stats = two_workers_on_one_card();
    const LogLines lines;
    Reporter reporter({});
    stats.devices[1].rate = 0;
    reporter.report_expected_times(stats);
    stats.devices[1].rate = 5e6;
    reporter.report_expected_times(stats);
    reporter.report_expected_times(stats);
    stats.pools.emplace_back().job = {.id = "b", .hashes_per_share = 2e9};
    stats.active_pool = 1;
    reporter.report_expected_times(stats);
    EXPECT_EQ(lines.all(), (std::vector<std::string>{
                               "Expected time to a share: 10 s; to a block: 9 days",
                               "Expected time to a share: 3 min 20 s; to a block: unknown",
                           }));
}

}  // namespace
}  // namespace ccminer::test
