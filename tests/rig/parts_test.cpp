// The benchmark's dispatcher, the recheck's queue and the rate meter, each by itself.
#include "rig/benchmark/dispatcher.h"
#include "rig/rate_meter.h"
#include "tests/support/fakes.h"

namespace ccminer::test {
namespace {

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
        RateMeter::Slot running = meter.begin(at(0));
        for (int task = 1; task <= 30; ++task) {
            const RateMeter::Slot queued = meter.begin(at(40.0 * task - asked_ahead));
            meter.end(running, 3200, at(40.0 * task));
            running = queued;
            EXPECT_DOUBLE_EQ(meter.rate(), 80) << asked_ahead << ' ' << task;
        }
    }
}

TEST(RateMeter, IsRightForLongTasksSideBySide) {
    RateMeter meter(Seconds{30});
    std::vector<RateMeter::Slot> slots(16);
    for (RateMeter::Slot& slot : slots) slot = meter.begin(at(0));
    for (int round = 1; round <= 30; ++round) {
        double now = 40.0 * round;
        for (RateMeter::Slot& slot : slots) {
            meter.end(slot, 200, at(now += 0.001));
            slot = meter.begin(at(now));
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
        BenchmarkDispatcher dispatcher(c.pow, mining_workload(Header()), 1);
        EXPECT_FALSE(dispatcher.assign(0, c.pow, c.nonces));
        dispatcher.start(std::nullopt);
        const AssignedTask opening = assigned(dispatcher, c.nonces);
        EXPECT_NEAR(opening.task.condition.target.expected_hashes(), std::max(1.0, c.nonces / 24.0), 1);
        dispatcher.complete(opening, std::vector<std::uint32_t>{0});
        const double rate = static_cast<double>(c.nonces) / dispatcher.progress()[0].time.count();
        EXPECT_NEAR(
            rate / assigned(dispatcher, c.nonces).task.condition.target.expected_hashes() / c.hits_per_second,
            1, 0.01);
    }
}

TEST(BenchmarkDispatcher, PastItsTimeGivesOnlyAFirstTaskEvenIfThatIsUnfinished) {
    BenchmarkDispatcher dispatcher(kQuickPow, mining_workload(Header()), 1);
    dispatcher.start(Seconds{0});
    EXPECT_TRUE(dispatcher.assign(0, kQuickPow, 1));
    EXPECT_FALSE(dispatcher.assign(0, kQuickPow, 1));
}

}  // namespace
}  // namespace ccminer::test
