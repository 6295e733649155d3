// The miner as a whole, between a fake source and back ends that misbehave.
#include <set>

#include "miner/health.h"
#include "miner/miner.h"
#include "pow/reference.h"
#include "tests/support/fakes.h"
#include "util/event_count.h"
#include "util/expendable_thread.h"

namespace ccminer::test {
namespace {

class Mining : public testing::Test {
protected:
    Mining() {
        settings.rig = brisk_rig();
        settings.max_shares_per_second = 1e5;
    }

    void TearDown() override {
        thread.request_stop();
        first->release();
        second->release();
        thread = {};
        EXPECT_TRUE(eventually([] { return !any_thread_abandoned(); }));
    }

    void start(std::size_t cards, const std::shared_ptr<const Job>& job = fake_job("a")) {
        std::vector<Device> devices{fake_device(0, first), fake_device(1, second)};
        devices.resize(cards);
        if (sensors) devices[0].read_sensors = sensors;
        miner = std::make_unique<Miner>(devices, source, &source, settings);
        thread = std::jthread([this](const std::stop_token& stop) {
            outcome = error_of([&] { miner->run(stop); });
            ended = true;
        });
        if (job) source.listener().on_job(job);
    }

    [[nodiscard]] ExitCode exit_code() {
        if (!eventually([&] { return ended.load(); })) throw std::logic_error("the run did not end");
        return outcome.code();
    }

    [[nodiscard]] DeviceStats device(std::size_t index) const { return miner->stats().devices.at(index); }

    [[nodiscard]] bool reaches(std::size_t index, DeviceState state) const {
        return eventually([&] { return device(index).state == state; });
    }

    [[nodiscard]] bool finds_more(std::size_t index) const {
        const std::uint64_t before = device(index).shares.accepted;
        return eventually([&] { return device(index).shares.accepted >= before + 5; });
    }

    [[nodiscard]] bool finds_share_of(std::string_view job) const {
        return eventually([&] { return !source.shares().empty() && source.shares().back().job->id == job; });
    }

    void expect_valid_distinct_shares() const {
        std::set<Hash256> seen;
        for (const Share& share : source.shares()) {
            EXPECT_EQ(share.digest, reference_hash(share.job->pow, share.work.header));
            EXPECT_TRUE(meets(share.digest, share.job->target));
            EXPECT_TRUE(seen.insert(share.digest).second);
        }
        EXPECT_FALSE(seen.empty());
    }

    LogLines lines;
    MinerSettings settings;
    FakeSource source;
    SensorReader sensors;
    std::shared_ptr<FakeCard> first = std::make_shared<FakeCard>();
    std::shared_ptr<FakeCard> second = std::make_shared<FakeCard>();
    std::unique_ptr<Miner> miner;
    Error outcome{ExitCode::ok, ""};
    std::atomic<bool> ended = false;
    std::jthread thread;
};

TEST_F(Mining, TwoDevicesSubmitValidSharesAndNoneTwice) {
    settings.rig.report.table_interval = Seconds{0.02};
    start(2);
    ASSERT_TRUE(finds_more(0) && finds_more(1));
    EXPECT_TRUE(eventually([&] { return lines.has("GPU #1: Fake card, ") && lines.has("HW errors"); }));
    source.outcome = Verdict::Outcome::stale;
    ASSERT_TRUE(eventually([&] { return miner->stats().shares.stale > 0; }));
    thread.request_stop();
    ASSERT_EQ(exit_code(), ExitCode::ok);

    expect_valid_distinct_shares();
    const Stats stats = miner->stats();
    EXPECT_EQ(stats.shares.answered(), source.shares().size());
    EXPECT_EQ(stats.devices[0].shares.accepted + stats.devices[1].shares.accepted, stats.shares.accepted);
    EXPECT_EQ(stats.pools.at(0).shares.stale, stats.shares.stale);
    EXPECT_EQ(stats.pools.at(0).job.value().id, "a");
    EXPECT_NEAR(stats.accepted_hashes / static_cast<double>(stats.shares.accepted), 256, 1e-3);
    EXPECT_FALSE(stats.history.empty());
    EXPECT_TRUE(lines.has("reject reason: as told"));
    EXPECT_TRUE(lines.has("Expected time to a share: "));
    EXPECT_TRUE(
        lines.has(formatted(": {} shares accepted, {} rejected", stats.shares.accepted, stats.shares.stale)));
    EXPECT_TRUE(lines.has(formatted("Rejected {}: as told", stats.shares.stale)));
}

TEST_F(Mining, IsUnhealthyForAsLongAsEveryShareIsRejected) {
    source.outcome = Verdict::Outcome::rejected;
    start(1);
    ASSERT_TRUE(eventually([&] { return lines.has("shares for fake were all rejected: as told"); }));
    EXPECT_FALSE(is_healthy(miner->stats()));
    source.outcome = Verdict::Outcome::accepted;
    ASSERT_TRUE(eventually([&] { return lines.has("Shares are being accepted again"); }));
    EXPECT_TRUE(is_healthy(miner->stats()));
}

TEST_F(Mining, CleanJobAndLostPoolEndARunningTask) {
    first->on_task = [](TaskFeed& feed, const Task& task, auto&) {
        EXPECT_TRUE(eventually([&] { return !feed.is_wanted(task); }));
    };
    start(1);
    ASSERT_TRUE(eventually([&] { return first->tasks == 1; }));
    source.listener().on_job(fake_job("b"));
    ASSERT_TRUE(eventually([&] { return first->tasks == 2; }));
    source.listener().on_work_lost(0);
    ASSERT_TRUE(reaches(0, DeviceState::waiting));
    EXPECT_FALSE(miner->stats().has_work);
    EXPECT_EQ(device(0).hashes, 0U);
}

TEST_F(Mining, OnlyAnotherFunctionInterruptsTuning) {
    const auto interruptions = std::make_shared<std::atomic<int>>(0);
    first->on_prepare = [interruptions](const Pow& pow, const std::stop_token& stop) {
        if (pow != kQuickPow) return;
        sleep_until(Instant::max(), stop);
        ++*interruptions;
        throw Interrupted();
    };
    start(1);
    ASSERT_TRUE(eventually([&] { return first->prepares == 1; }));
    for (int i = 0; i < 20; ++i) {
        source.listener().on_job(fake_job("same"));
        source.listener().on_work_lost(0);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    EXPECT_EQ(*interruptions, 0);

    for (const std::uint32_t n : {2U, 4U}) {
        const auto job = fake_job(std::to_string(n));
        job->pow = {HashFunction::scrypt, n};
        source.listener().on_job(job);
        ASSERT_TRUE(finds_share_of(job->id));
    }
    EXPECT_EQ(*interruptions, 1);
    EXPECT_EQ(first->prepares, 3);
    EXPECT_EQ(first->backends, 2);
    EXPECT_EQ(device(0).faults, 0U);
    expect_valid_distinct_shares();
}

TEST_F(Mining, AsksOnceForWorkWhenTheJobRunsOut) {
    const auto job = fake_job("a");
    job->headers = 0;
    start(2, job);
    ASSERT_TRUE(eventually([&] { return source.requests > 0 && miner->stats().idle_time > Seconds{0}; }));
    source.listener().on_job(fake_job("b"));
    ASSERT_TRUE(finds_share_of("b"));
    EXPECT_EQ(source.requests, 1);
    EXPECT_TRUE(eventually([&] { return miner->stats().idle_time == Seconds{0}; }));
}

TEST_F(Mining, ARunOfWrongHitsDisablesThatDeviceAlone) {
    first->on_task = lie;
    start(2);
    ASSERT_TRUE(reaches(0, DeviceState::disabled));
    ASSERT_TRUE(finds_more(1));
    EXPECT_GE(device(0).hardware_errors, 5U);
    EXPECT_EQ(device(0).rate, 0);
    EXPECT_TRUE(lines.has("does not validate on CPU") && lines.has("GPU #0: 5 hardware errors in a row"));
    expect_valid_distinct_shares();
}

TEST_F(Mining, AFaultGetsANewBackEnd) {
    first->on_task = [card = first.get()](auto&...) {
        if (card->tasks == 3) throw DeviceError("launch failed");
    };
    start(1);
    ASSERT_TRUE(eventually([&] { return first->backends == 2; }));
    ASSERT_TRUE(finds_more(0));
    EXPECT_EQ(device(0).last_error, "GPU #0: launch failed");
    expect_valid_distinct_shares();
}

TEST_F(Mining, RepeatedFaultsDisableADeviceAndTheLastOneEndsTheRun) {
    first->on_task = [](auto&...) { throw DeviceError("launch failed"); };
    second->on_task = [card = second.get()](auto&...) {
        if (card->released) throw std::runtime_error("fell off the bus");
    };
    start(2);
    ASSERT_TRUE(reaches(0, DeviceState::disabled));
    EXPECT_EQ(first->backends, 4);
    ASSERT_TRUE(finds_more(1));
    second->release();
    EXPECT_EQ(exit_code(), ExitCode::watchdog);
}

TEST_F(Mining, ALostCardIsNotRestartedAndTheOthersMineOn) {
    first->on_task = [](auto&...) { throw DeviceLost("an illegal memory access was encountered"); };
    start(2);
    ASSERT_TRUE(reaches(0, DeviceState::disabled));
    EXPECT_TRUE(finds_more(1));
    EXPECT_EQ(first->backends, 1);
    EXPECT_TRUE(lines.has("encountered; a restart of ccminer would bring the card back"));
    EXPECT_FALSE(is_healthy(miner->stats()));
}

TEST_F(Mining, ALostCardEndsASupervisedRun) {
    settings.rig.watchdog.supervised = true;
    first->on_task = [card = first.get()](auto&...) {
        if (card->backends == 1) throw DeviceError("a fault that a new back end mends");
        throw DeviceLost("an illegal memory access was encountered");
    };
    start(2);
    EXPECT_EQ(exit_code(), ExitCode::watchdog);
    EXPECT_TRUE(mentions(outcome, "GPU #0: an illegal memory access")) << outcome.what();
}

TEST_F(Mining, LeavesAPoolWhoseNDoesNotFitAndMinesTheNext) {
    source.backup_algorithm = "scrypt-jane:21";
    first->on_prepare = [](const Pow& pow, auto&) {
        if (pow != kQuickPow) throw Error(ExitCode::initialisation, "one hash needs 512 MiB");
    };
    start(1);
    ASSERT_TRUE(finds_more(0));
    const auto too_large = fake_job("large");
    too_large->pool = 1;
    too_large->pow = {HashFunction::scrypt_jane, 1 << 22};
    source.listener().on_job(too_large);
    ASSERT_TRUE(eventually([&] { return source.declined_pool == 1; }));
    source.listener().on_job(fake_job("b"));
    EXPECT_TRUE(finds_share_of("b"));
    EXPECT_FALSE(ended);
}

TEST_F(Mining, ADeviceThatNeverStartsGivesItsOwnError) {
    source.backup_algorithm = "blakecoin";  // which would fare no better
    first->on_prepare = [](auto&...) { throw UsageError("too many warps"); };
    start(1);
    EXPECT_EQ(exit_code(), ExitCode::usage);
    EXPECT_STREQ(outcome.what(), "GPU #0: too many warps");
    EXPECT_EQ(first->backends, 1);
}

TEST_F(Mining, AHungWorkerIsReplacedAndDoesNotHoldUpTheEnd) {
    settings.rig.watchdog.stall_limit = Seconds{1};
    first->on_task = [card = first.get()](auto&...) {
        if (card->tasks == 2) card->hang();
    };
    start(2);
    ASSERT_TRUE(eventually([&] { return first->backends == 2; }));
    ASSERT_TRUE(finds_more(0) && finds_more(1));
    thread.request_stop();
    EXPECT_EQ(exit_code(), ExitCode::ok);
    EXPECT_TRUE(any_thread_abandoned());
    EXPECT_TRUE(lines.has("GPU #0 hangs: no sign of life"));
}

TEST_F(Mining, ADeviceThatHangsAgainEndsTheRunForTheServiceManager) {
    settings.rig.watchdog.prepare_limit = Seconds{0.2};
    first->on_prepare = [card = first.get()](auto&...) { card->hang(); };
    start(1);
    EXPECT_EQ(exit_code(), ExitCode::watchdog);
    EXPECT_TRUE(mentions(outcome, "only a new process")) << outcome.what();
}

TEST_F(Mining, AHeartbeatExcusesALongTaskButNotAnEndlessOne) {
    settings.rig.watchdog.stall_limit = Seconds{0.5};
    settings.rig.watchdog.task_limit = Seconds{0.8};
    first->on_task = [](TaskFeed& feed, const Task& task, auto&) {
        EXPECT_TRUE(eventually([&] { return !feed.is_wanted(task); }));
    };
    start(1);
    ASSERT_TRUE(eventually([&] { return device(0).faults > 0; }));
    EXPECT_EQ(device(0).last_error, "GPU #0 hangs: no progress for 0.8 s");
}

TEST_F(Mining, AHotDeviceRestsUntilItHasCooled) {
    settings.rig.temperature = PauseLevels{80, 70};
    start(2);
    first->celsius = 81;
    ASSERT_TRUE(reaches(0, DeviceState::cooling));
    first->celsius = 75;
    ASSERT_TRUE(eventually([&] { return device(0).sensors.celsius == 75; }));
    const int tasks = first->tasks;
    ASSERT_TRUE(finds_more(1));
    EXPECT_EQ(first->tasks, tasks);
    first->celsius = 70;
    EXPECT_TRUE(finds_more(0));
}

TEST_F(Mining, AShareWhoseJobEndsDuringItsRecheckCountsAsDropped) {
    /// This job says that it has ended every fourth time that it is asked.
    struct EndingJob final : Job {
        explicit EndingJob(std::shared_ptr<const Job> job) : Job(*job), real(std::move(job)) {}
        [[nodiscard]] std::optional<Work> claim_work() const override { return real->claim_work(); }
        [[nodiscard]] bool takes_blocks() const override { return ++questions % 4 != 0; }

        std::shared_ptr<const Job> real;
        mutable std::atomic<unsigned> questions = 0;
    };
    start(1, std::make_shared<EndingJob>(fake_job("a")));
    ASSERT_TRUE(eventually([&] { return miner->stats().shares.dropped > 0; }));
    thread.request_stop();
    ASSERT_EQ(exit_code(), ExitCode::ok);
    EXPECT_TRUE(lines.has("its job has been replaced"));
}

TEST_F(Mining, EachDeviceMayHaveALowerTemperatureLimit) {
    settings.rig.temperature = PauseLevels{80, std::nullopt};
    settings.rig.device_temperatures = {0, 60};
    first->celsius = second->celsius = 70;
    start(2);
    ASSERT_TRUE(reaches(1, DeviceState::cooling));
    EXPECT_TRUE(finds_more(0));
    second->celsius = 55;
    EXPECT_TRUE(finds_more(1));
}

TEST_F(Mining, ADeviceWithALimitRestsWhileItsSensorFailsOrHangs) {
    enum class Sensor { working, failing, hanging };
    const auto state = std::make_shared<std::atomic<Sensor>>(Sensor::working);
    sensors = [state] {
        EXPECT_TRUE(eventually([&] { return *state != Sensor::hanging; }));
        SensorReading reading;
        if (*state == Sensor::working) reading.celsius = 50;
        return reading;
    };
    settings.rig.temperature = PauseLevels{80, 70};
    settings.rig.longest_sensor_silence = Seconds{0.2};
    start(1);
    for (const Sensor fault : {Sensor::failing, Sensor::hanging}) {
        *state = fault;
        EXPECT_TRUE(reaches(0, DeviceState::cooling));
        *state = Sensor::working;
        EXPECT_TRUE(finds_more(0));
    }
}

TEST_F(Mining, StuckSensorsDelayNeitherSharesNorTheEnd) {
    sensors = [card = first] {
        card->hang();
        return SensorReading{};
    };
    start(1);
    ASSERT_TRUE(finds_more(0));
    thread.request_stop();
    EXPECT_EQ(exit_code(), ExitCode::ok);
}

TEST_F(Mining, RestsWhileTheNetworkIsTooHard) {
    settings.network_difficulty = PauseLevels{5e5, 1e3};
    settings.network_rate = PauseLevels{1e9, std::nullopt};
    const auto job_at = [](double difficulty) {
        auto job = fake_job(std::to_string(difficulty));
        job->network_target = Target::from_difficulty(difficulty, 1);
        return job;
    };
    start(1, job_at(1e6));
    source.listener().on_job(job_at(1e4));
    ASSERT_TRUE(eventually([&] { return device(0).setup && miner->stats().waiting_seconds > 0.03; }));
    EXPECT_EQ(miner->stats().pause_reason, "network difficulty too high");
    EXPECT_EQ(first->tasks, 0);
    source.listener().on_job(job_at(500));
    ASSERT_TRUE(finds_more(0));

    source.network_rate = 2e9;
    ASSERT_TRUE(reaches(0, DeviceState::waiting));
    EXPECT_EQ(miner->stats().pause_reason, "network rate too high");
    source.network_rate = 1e9;
    EXPECT_TRUE(finds_more(0));
}

TEST_F(Mining, TheShareLimitIsExact) {
    settings.share_limit = 7;
    const auto job = fake_job("a");
    job->target = Target::easiest();
    start(2, job);
    EXPECT_EQ(exit_code(), ExitCode::ok);
    EXPECT_EQ(source.shares().size(), 7U);
}

TEST_F(Mining, TheTimeLimitLeavesOutTuning) {
    settings.time_limit = Seconds{1};
    first->on_prepare = [](auto&...) { std::this_thread::sleep_for(Seconds{1.2}); };
    start(1);
    EXPECT_EQ(exit_code(), ExitCode::ok);
    EXPECT_GE(miner->stats().uptime_seconds, 2.2);
    EXPECT_GT(first->tasks, 0);
}

TEST_F(Mining, TheTimeLimitAlsoEndsARunWithoutWork) {
    settings.time_limit = Seconds{0.05};
    start(1, nullptr);
    EXPECT_EQ(exit_code(), ExitCode::ok);
    EXPECT_TRUE(lines.has("before any work was done"));
}

TEST_F(Mining, AnAbsurdlyEasyTargetDoesNotFloodThePool) {
    settings.max_shares_per_second = 20;
    const auto job = fake_job("a");
    job->target = Target::easiest();
    start(1, job);
    ASSERT_TRUE(finds_more(0));
    ASSERT_TRUE(eventually([&] { return lines.has("ask the pool for a higher one"); }));
    const auto shares = static_cast<double>(source.shares().size());
    EXPECT_LE(shares, 1 + 2 * 20 * miner->stats().uptime_seconds);
}

TEST_F(Mining, ASourceThatGivesUpEndsTheRunWithItsError) {
    start(1);
    source.gives_up = true;
    EXPECT_EQ(exit_code(), ExitCode::pool_retries);
}

}  // namespace
}  // namespace ccminer::test
