// What becomes of a job that is repeated, and of one that is replaced.
#include "miner/dispatcher.h"
#include "rig/worker_feed.h"
#include "tests/support/fakes.h"

namespace ccminer::test {
namespace {

TEST(RepeatedJob, WithoutAnExtranonceIsSearchedOnFromWhereItStood) {
    const auto job_with = [](std::uint32_t identity, std::uint32_t unclaimed_headers) {
        auto job = fake_job("a");
        job->identity = Header().with_nonce(identity);
        job->headers = unclaimed_headers;
        return job;
    };
    MiningDispatcher dispatcher;
    const auto next_nonces = [&] { return dispatcher.assign(0, kQuickPow, 100).value().task.nonces; };
    dispatcher.set_job(job_with(1, 1));
    EXPECT_EQ(next_nonces(), (NonceRange{0, 100}));
    dispatcher.set_job(job_with(1, 0));
    EXPECT_EQ(next_nonces(), (NonceRange{100, 100}));

    dispatcher.set_job(job_with(2, 1));
    EXPECT_EQ(next_nonces(), (NonceRange{0, 100}));
    dispatcher.withdraw(0);
    dispatcher.set_job(job_with(1, 0));
    EXPECT_EQ(next_nonces(), (NonceRange{200, 100}));
}

class ReplacedJob : public testing::Test {
protected:
    const std::shared_ptr<MiningDispatcher> dispatcher = std::make_shared<MiningDispatcher>();
    const WorkerContext context{0, std::make_shared<DeviceCounters>(DeviceFacts{}), dispatcher, Seconds{1}};
    Heartbeat heartbeat;
    const std::unique_ptr<Backend> backend = fake_device(0, std::make_shared<FakeCard>()).make_backend();
    WorkerFeed feed{context, heartbeat, *backend, kQuickPow, {}};
};

TEST_F(ReplacedJob, CountsAsOneCutUntilATaskIsFinished) {
    for (unsigned cuts = 0; cuts < 4; ++cuts) {
        dispatcher->set_job(fake_job("a"));
        ASSERT_TRUE(feed.next(1) && feed.next(1));
        EXPECT_EQ(context.counters->snapshot().cuts_in_a_row, cuts);
    }
    feed.finish(feed.next(1).value(), {});
    EXPECT_EQ(context.counters->snapshot().cuts_in_a_row, 0U);
}

TEST_F(ReplacedJob, IsNotKeptAliveByTheTasksThatItLeftUnfinished) {
    std::vector<std::weak_ptr<const Job>> jobs;
    for (int i = 0; i < 100; ++i) {
        dispatcher->set_job(fake_job("a"));
        jobs.emplace_back(dispatcher->job());
        ASSERT_TRUE(feed.next(1));
    }
    EXPECT_LE(std::ranges::count_if(jobs, [](const auto& job) { return !job.expired(); }), 5);
}

}  // namespace
}  // namespace ccminer::test
