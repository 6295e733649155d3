// A back end that tunes for the pace of clean jobs, in a whole miner.
#include "miner/dispatcher.h"
#include "miner/miner.h"
#include "tests/support/fakes.h"

namespace ccminer::test {
namespace {

/// Wants to be prepared again whenever the interval changes, and records those that it was prepared for.
class PaceFollower final : public Backend {
public:
    PaceFollower(std::unique_ptr<Backend> inner, std::atomic<double>& tuned_for)
        : inner_(std::move(inner)), tuned_for_(tuned_for) {}

    BackendSetup prepare(const Pow& pow, const std::stop_token& stop) override {
        tuned_for_ = expected_.count();
        return inner_->prepare(pow, stop);
    }
    bool expect_clean_jobs(CleanJobPace pace) override {
        expected_ = pace.mean;
        return pace.mean.count() != tuned_for_;
    }
    void scan(TaskFeed& feed) override { inner_->scan(feed); }
    std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& stop) override {
        return inner_->hash(headers, stop);
    }

private:
    std::unique_ptr<Backend> inner_;
    std::atomic<double>& tuned_for_;
    Seconds expected_{};
};

TEST(Retuning, OnlyTheDeviceThatAsksIsPreparedAgainAndMiningGoesOn) {
    const auto follower = std::make_shared<FakeCard>();
    const auto other = std::make_shared<FakeCard>();
    std::atomic<double> tuned_for = 0;
    std::vector<Device> devices{fake_device(0, follower), fake_device(1, other)};
    devices[0].make_backend = [&, make = devices[0].make_backend] {
        return std::make_unique<PaceFollower>(make(), tuned_for);
    };
    const LogLines lines;
    FakeSource source;
    MinerSettings settings;
    settings.rig = brisk_rig();
    Miner miner(devices, source, &source, settings);
    const std::jthread thread([&](const std::stop_token& stop) { miner.run(stop); });

    for (const double interval : {60, 15}) {
        const std::shared_ptr<FakeJob> job = fake_job(std::to_string(interval));
        job->pace.mean = Seconds{interval};
        source.listener().on_job(job);
        ASSERT_TRUE(eventually([&] { return tuned_for == interval; }));
        const int tasks = follower->tasks;
        ASSERT_TRUE(eventually([&] { return follower->tasks > tasks + 2 && other->tasks > 0; }));
    }
    EXPECT_EQ(std::tuple(follower->prepares.load(), follower->backends.load(), other->prepares.load()),
              std::tuple(2, 1, 1));
}

TEST(Retuning, AHashLeavesTimeForTheRecheckOfItsShare) {
    MiningDispatcher dispatcher;
    const auto time_for_a_hash = [&](Seconds longest_interval) {
        const std::shared_ptr<FakeJob> job = fake_job("a");
        job->pow = {HashFunction::scrypt_jane, 1U << 22};
        job->pace.longest = longest_interval;
        dispatcher.set_job(job);
        return dispatcher.pow_request().value().pace.longest.count();
    };
    EXPECT_NEAR(time_for_a_hash(Seconds{20}), 18, 0.5);
    EXPECT_EQ(time_for_a_hash(Seconds{2}), 1) << "a recheck alone takes longer";
    EXPECT_EQ(time_for_a_hash(Seconds{0}), 0) << "unknown";
}

}  // namespace
}  // namespace ccminer::test
