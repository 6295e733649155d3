// The dispatchers, the recheck's queue, the rate meter and the log's line shapes, each by itself.
#include <set>

#include "miner/benchmark/dispatcher.h"
#include "miner/mining/dispatcher.h"
#include "miner/reporter.h"
#include "miner/rig/rate_meter.h"
#include "tests/miner/fakes.h"

namespace ccminer::test {
namespace {

AssignedTask assigned(Dispatcher& dispatcher, std::uint64_t most) {
    return dispatcher.assign(0, kQuickPow, most).value();
}

TEST(MiningDispatcher, RollsToFreshWorkRatherThanHandOutALeftover) {
    MiningDispatcher dispatcher;
    dispatcher.set_job(fake_job("a"));
    std::map<Bytes, std::uint64_t> next_nonce;
    for (int i = 0; i < 200; ++i) {
        const std::uint64_t most = std::array{1ULL << 31, 4096ULL, 1500000000ULL}[i % 3];
        const AssignedTask task = assigned(dispatcher, most);
        EXPECT_EQ(task.task.nonces.count, most);
        std::uint64_t& next = next_nonce[task.extranonce2];
        EXPECT_EQ(task.task.nonces.first, next);
        next += most;
        EXPECT_LE(next, kNonceCount);
    }
    EXPECT_FALSE(dispatcher.take_work_request());
}

TEST(MiningDispatcher, UsesUpALoneHeaderAndAsksForMoreInTime) {
    MiningDispatcher dispatcher;
    const auto job = fake_job("a");
    job->headers = 1;
    dispatcher.set_job(job);
    EXPECT_EQ(assigned(dispatcher, 1500000000).task.nonces, (NonceRange{0, 1500000000}));
    EXPECT_FALSE(dispatcher.take_work_request());
    EXPECT_EQ(assigned(dispatcher, 1500000000).task.nonces.first, 1500000000U);
    EXPECT_TRUE(dispatcher.take_work_request());
    EXPECT_EQ(assigned(dispatcher, 1500000000).task.nonces,
              (NonceRange{3000000000, kNonceCount - 3000000000}));
    EXPECT_FALSE(dispatcher.assign(0, kQuickPow, 1));
    EXPECT_FALSE(dispatcher.take_work_request());
}

TEST(MiningDispatcher, KnowsWhichTasksStillCount) {
    MiningDispatcher dispatcher;
    dispatcher.set_job(fake_job("a"));
    const AssignedTask old = assigned(dispatcher, 1);
    const auto gentle = fake_job("b");
    gentle->clean = false;
    dispatcher.set_job(gentle);
    dispatcher.withdraw(1);
    EXPECT_TRUE(dispatcher.is_wanted(old));
    EXPECT_EQ(assigned(dispatcher, 1).job->id, "b");
    EXPECT_FALSE(dispatcher.assign(0, Pow{HashFunction::keccak256}, 1));

    dispatcher.withdraw(0);
    EXPECT_FALSE(dispatcher.is_wanted(old));
}

TEST(MiningDispatcher, HardensATargetOnlyWhereHitsWouldFlood) {
    MiningDispatcher dispatcher;
    const auto job = fake_job("a");
    dispatcher.set_job(job);
    EXPECT_EQ(assigned(dispatcher, 1 << 16).task.test.target, job->target);
    EXPECT_NEAR(assigned(dispatcher, 1U << 31).task.test.target.expected_hashes(), 1 << 23, 1);
    dispatcher.set_min_hashes_per_hit(1000);
    EXPECT_NEAR(assigned(dispatcher, 16).task.test.target.expected_hashes(), 1000, 1e-3);
}

struct CheckedJobs final : Rechecker::Client {
    void on_checked(const Hit& hit, const std::optional<Hash256>& digest) override {
        jobs += digest ? hit.assigned->job->id : "!";
    }
    void on_all_checked() override {}

    std::string jobs;
};

TEST(Rechecker, KeepsBlocksFirstThenTheNewestJobWithinItsBound) {
    Rechecker rechecker;
    const auto add = [&](const char* id, std::uint64_t serial, bool solo, std::vector<std::uint32_t> nonces) {
        const auto job = fake_job(id);
        if (solo) job->network_target = job->target;
        rechecker.add({0, kQuickPow, {Header(), Target::easiest(), {0, 10}}, job, {}, serial}, nonces);
    };
    add("o", 2, false, std::vector<std::uint32_t>(5000));
    add("n", 3, false, {9, 10});
    add("b", 1, true, {0});
    add("x", 1, false, {0});

    CheckedJobs checked;
    rechecker.start(checked, 1, Seconds{0});
    EXPECT_TRUE(eventually([&] { return rechecker.is_idle(); }));
    rechecker.stop();
    EXPECT_EQ(checked.jobs, "bn!" + std::string(Rechecker::kMaxQueued - 3, 'o'));
}

Instant at(double seconds) {
    return Instant{Seconds{seconds}};
}

TEST(RateMeter, IsExactForLongTasksOneBehindTheOther) {
    for (const double asked_ahead : {40.0, 20.0, 0.1}) {
        RateMeter meter(Seconds{30});
        RateMeter::Lane running = meter.begin(at(0));
        for (int task = 1; task <= 30; ++task) {
            const RateMeter::Lane queued = meter.begin(at(40.0 * task - asked_ahead));
            meter.end(running, 3200, at(40.0 * task));
            running = queued;
            EXPECT_DOUBLE_EQ(meter.rate(), 80) << asked_ahead << ' ' << task;
        }
    }
}

TEST(RateMeter, IsRightForLongTasksSideBySide) {
    RateMeter meter(Seconds{30});
    std::vector<RateMeter::Lane> lanes(16);
    for (RateMeter::Lane& lane : lanes) lane = meter.begin(at(0));
    for (int round = 1; round <= 30; ++round) {
        double now = 40.0 * round;
        for (RateMeter::Lane& lane : lanes) {
            meter.end(lane, 200, at(now += 0.001));
            lane = meter.begin(at(now));
        }
        EXPECT_NEAR(meter.rate(), 80, 0.1) << round;
    }
}

TEST(RateMeter, FollowsAChangeAndCountsTheTimeOfDroppedTasks) {
    RateMeter meter(Seconds{10});
    for (int i = 0; i < 4000; ++i) {
        const bool dropped = i >= 2000 && i % 2 == 0;
        meter.end(meter.begin(at(0.01 * i)), dropped ? 0 : 1000, at(0.01 * (i + 1)));
        if (i == 1999) {
            EXPECT_NEAR(meter.rate(), 1e5, 1);
        }
    }
    EXPECT_NEAR(meter.rate(), 5e4, 100);
}

TEST(BenchmarkDispatcher, SetsATargetThatSuitsTheSpeedAndTheCostOfARecheck) {
    struct Case {
        Pow pow;
        std::uint64_t nonces;
        double hits_per_second;
    };
    for (const Case& c :
         {Case{kQuickPow, 1U << 31, 20}, Case{{HashFunction::scrypt_jane, 1 << 22}, 1, 0.0095}}) {
        BenchmarkDispatcher dispatcher(c.pow, Header(), 1);
        EXPECT_FALSE(dispatcher.assign(0, c.pow, c.nonces));
        dispatcher.start(std::nullopt);
        const AssignedTask opening = assigned(dispatcher, c.nonces);
        EXPECT_NEAR(opening.task.test.target.expected_hashes(), std::max(1.0, c.nonces / 24.0), 1);
        dispatcher.complete(opening, std::vector<std::uint32_t>{0});
        const double rate = static_cast<double>(c.nonces) / dispatcher.progress()[0].time.count();
        EXPECT_NEAR(
            rate / assigned(dispatcher, c.nonces).task.test.target.expected_hashes() / c.hits_per_second, 1,
            0.01);
    }
}

TEST(BenchmarkDispatcher, PastItsTimeGivesOnlyAFirstTaskEvenIfThatIsUnfinished) {
    BenchmarkDispatcher dispatcher(kQuickPow, Header(), 1);
    dispatcher.start(Seconds{0});
    EXPECT_TRUE(dispatcher.assign(0, kQuickPow, 1));
    EXPECT_FALSE(dispatcher.assign(0, kQuickPow, 1));
}

TEST(Reporter, RatesSwitchUnitsWhereTheOldMinersDid) {
    const Reporter ccminer({});
    const Reporter cudaminer({.cudaminer_lines = true});
    EXPECT_EQ(ccminer.old_rate_text(9999), "9999.00 H/s");
    EXPECT_EQ(ccminer.old_rate_text(9.4e6), "9400.00 kH/s");
    EXPECT_EQ(ccminer.old_rate_text(1e7), "10.00 MH/s");
    EXPECT_EQ(ccminer.old_rate_text(3.5e10), "35.00 GH/s");
    EXPECT_EQ(ccminer.old_rate_text(1e13), "10.00 TH/s");
    EXPECT_EQ(cudaminer.old_rate_text(412340), "412.34 khash/s");
    EXPECT_EQ(cudaminer.old_rate_text(9.4e6), "9400 khash/s");
}

TEST(Reporter, ShareAndJobLinesKeepTheirOldShapes) {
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

TEST(Reporter, ASmallDifficultyKeepsTwoDigits) {
    Share share{fake_job("a"), {}, {}};
    share.digest[30] = 1;  // 2^240, a scrypt pool's difficulty 1

    const LogLines lines;
    Reporter({}).report_verdict(share, {}, {.accepted = 1}, 2000);
    EXPECT_EQ(lines.all(), std::vector<std::string>{"accepted: 1/1 (diff 0.000015), 2000.00 H/s yes!"});
}

TEST(Reporter, TheTableCountsTheWattsOfASharedCardOnce) {
    DeviceStats gpu;
    gpu.facts.label = "GPU #0";
    gpu.state = DeviceState::hashing;
    gpu.rate = 5e6;
    gpu.sensors.celsius = 61;
    gpu.sensors.watts = 500;
    gpu.hardware_errors = 1;
    gpu.shares = {.accepted = 12, .rejected = 1, .stale = 2};
    Stats stats;
    stats.devices = {gpu, gpu};
    const std::vector<std::string> table = device_table(stats);
    ASSERT_EQ(table.size(), 4U);
    EXPECT_EQ(table[1],
              "GPU #0    5.00 MH/s   61 C   500 W  10.00 kH/J        12        3         1  hashing");
    EXPECT_EQ(table[3], "All      10.00 MH/s      -   500 W  20.00 kH/J         0        0         2");
}

}  // namespace
}  // namespace ccminer::test
