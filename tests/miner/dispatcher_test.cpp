#include "miner/dispatcher.h"

#include <map>

#include "tests/support/fakes.h"

namespace ccminer::test {
namespace {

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
    EXPECT_EQ(assigned(dispatcher, 1 << 16).task.condition.target, job->target);
    EXPECT_NEAR(assigned(dispatcher, 1U << 31).task.condition.target.expected_hashes(), 1 << 23, 1);
    dispatcher.set_min_hashes_per_hit(1000);
    EXPECT_NEAR(assigned(dispatcher, 16).task.condition.target.expected_hashes(), 1000, 1e-3);
}

}  // namespace
}  // namespace ccminer::test
