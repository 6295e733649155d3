// Mining on a node with Yacoin's traps. No test here may harm it.
#include "net/node/job.h"
#include "tests/net/node/solo.h"
#include "tests/net/refusal.h"
#include "tests/support/mock_yacoin.h"

namespace ccminer::test {
namespace {

struct Yacoin : testing::Test {
    Yacoin() { settings.scan_time = 5ms; }
    void TearDown() override { EXPECT_EQ(node.tally().harm, std::vector<std::string>{}); }

    /// Waits until the miner has had many occasions to fetch.
    void let_time_pass(const PoolDriver& driver) const {
        const unsigned before = node.tally().tip_questions;
        driver.await([&] { return node.tally().tip_questions > before + 10; });
    }

    MockYacoin node;
    PoolSettings settings = settings_for(node.url(), "scrypt-jane:4");
};

TEST_F(Yacoin, IsAskedForWorkOnceATip) {
    PoolDriver driver({settings});
    for (unsigned height = 1; height <= 6; ++height) {
        const auto job = job_at(driver, height);
        EXPECT_EQ(job->claim_work().value().header.size(), 84);
        node.receive_transaction();
        node.calls_to_drop = 1;
        let_time_pass(driver);
        EXPECT_EQ(node.tally().fetches, height);
        if (height % 3 == 0) {
            node.advance();
        } else {
            EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
        }
    }
    EXPECT_EQ(driver.pools().status().at(0).network_rate, 2000);
}

TEST_F(Yacoin, GivesWorkThatNeverExpires) {
    PoolDriver driver({settings});
    const auto job = std::dynamic_pointer_cast<const NodeJob>(driver.next_job());
    EXPECT_GT(job->lifetime, 24h);
    EXPECT_GT(job->capacity, 100) << "the time rolls, so that the nonces outlast the tip";
}

TEST_F(Yacoin, KeepsItsWorkWhileTheMinerIsAway) {
    const LoopbackPool other(easy_pool());
    PoolDriver driver({settings, settings_for(other.url())});
    driver.job_from(0);
    driver.pools().switch_to(1);
    driver.job_from(1);
    node.receive_transaction();
    driver.pools().switch_to(0);
    const auto job = driver.job_from(0);
    EXPECT_EQ(node.tally().fetches, 1);
    EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
}

TEST_F(Yacoin, GetsNoSolutionOfWorkFromBeforeAnOutage) {
    PoolDriver driver({settings});
    const Share early = find_share(driver.next_job());
    node.receive_transaction();
    node.set_down(true);
    driver.await([&] { return driver.losses() == 1; });
    node.set_down(false);
    const auto job = driver.next_job();
    EXPECT_EQ(driver.submit(early).reason, "the node has replaced its work");
    EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
}

TEST_F(Yacoin, GetsAWaitingBlockBeforeTheNextFetch) {
    PoolDriver driver({settings});
    const Share block = find_share(driver.next_job());
    node.receive_transaction();
    node.has_peer = false;
    driver.pools().submit(block);
    node.set_down(true);
    driver.await([&] { return driver.losses() == 1; });
    node.set_down(false);
    node.has_peer = true;
    EXPECT_EQ(driver.next_verdict().outcome, Outcome::accepted);
    job_at(driver, 2);
    EXPECT_EQ(node.tally().fetches, 2);
}

TEST_F(Yacoin, IsLeftAloneWhileItJudgesABlockHoweverLongThatTakes) {
    NetworkSettings network = eager_network();
    network.timeout = 300ms;
    PoolDriver driver({settings}, network);
    const Share block = find_share(driver.next_job());
    node.is_slow = true;
    driver.pools().submit(block);
    driver.pools().request_work();
    driver.await_log("could not be sent yet");
    driver.await_log("fetching new work could destroy it");
    node.is_slow = false;
    EXPECT_EQ(driver.next_verdict().outcome, Outcome::accepted);
    EXPECT_EQ(node.tally().solutions, 1);
    job_at(driver, 2);
}

TEST_F(Yacoin, TakesTheSameSolutionOnceItsWalletIsUnlocked) {
    node.is_locked = true;
    PoolDriver driver({settings});
    const Share block = find_share(driver.next_job());
    driver.await([&] { return !driver.pools().status().at(0).problem.empty(); });
    EXPECT_TRUE(contains(driver.log(), "walletpassphrase"));
    driver.pools().submit(block);
    driver.await([&] { return node.tally().solutions > 2; });
    node.is_locked = false;
    EXPECT_EQ(driver.next_verdict().outcome, Outcome::accepted);
}

TEST_F(Yacoin, GivesNewWorkWhenARivalComesWhileItsWalletIsLocked) {
    node.is_locked = true;
    PoolDriver driver({settings});
    driver.pools().submit(find_share(driver.next_job()));
    driver.await([&] { return node.tally().solutions > 0; });
    node.advance();
    EXPECT_EQ(driver.next_verdict().outcome, Outcome::stale);
    job_at(driver, 2);
}

TEST_F(Yacoin, HasItsBareFalseExplainedByTheChain) {
    PoolDriver driver({settings});
    node.answers_to_lose = 1;
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
    EXPECT_EQ(node.tally().solutions, 2);

    const auto beaten = job_at(driver, 2);
    node.is_slow = true;
    driver.pools().submit(find_share(beaten));
    node.advance();
    node.is_slow = false;
    EXPECT_EQ(driver.next_verdict().reason, "another block came first");

    const auto forgotten = job_at(driver, 3);
    node.forget_work();
    EXPECT_TRUE(contains(driver.mine(forgotten).reason, "restarts"));
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
}

TEST_F(Yacoin, NamesTheRightAlgorithmBeforeAnyHashing) {
    for (const char* wrong : {"scrypt-jane", "scrypt-jane:5", "scrypt:32", "keccak"}) {
        settings.algorithm = Algorithm::parse(wrong);
        PoolDriver driver({settings});
        EXPECT_TRUE(contains(driver.failure(ExitCode::usage), "use -a scrypt-jane:4")) << wrong;
        EXPECT_EQ(driver.losses(), 0);
    }
    EXPECT_EQ(node.tally().fetches, 2) << "an algorithm with another function is refused before any fetch";
}

TEST_F(Yacoin, CannotPayAnAddress) {
    settings.coinbase_address = "LVuDpNCSSj6pQ7t9Pv6d6sUkLKoqDEVUnJ";
    EXPECT_TRUE(contains(refusal<UsageError>([&] { return make_pools({settings}, {}); }),
                         "and not to --coinbase-addr"));
}

TEST_F(Yacoin, HasItsBlocksNamedByTheirDigests) {
    PoolDriver driver({settings});
    const Share block = find_share(driver.next_job());
    driver.submit(block);
    EXPECT_TRUE(contains(driver.log(), formatted("height 1, hash {}, reward about 56.12 YAC",
                                                 Target::from_digest(block.digest).hex())));
}

TEST_F(Yacoin, IsKeptFromASecondMinerOnThisMachine) {
    {
        PoolDriver first({settings});
        const Share block = find_share(first.next_job());
        node.receive_transaction();
        const PoolSettings other_spelling =
            settings_for(formatted("localhost:{}/", node.port()), "scrypt-jane:4");
        EXPECT_TRUE(
            contains(PoolDriver({other_spelling}).failure(ExitCode::usage), "another miner on this machine"));
        EXPECT_TRUE(
            contains(PoolDriver({settings_for(node.url(), "scrypt-jane:CACH")}).failure(ExitCode::usage),
                     "another miner on this machine"));
        EXPECT_EQ(node.tally().fetches, 1);
        EXPECT_EQ(first.submit(block).outcome, Outcome::accepted);
    }
    PoolDriver next({settings});
    EXPECT_EQ(next.mine(next.next_job()).outcome, Outcome::accepted);
}

TEST_F(Yacoin, GetsNoSavedSolutionWhileAnotherMinerHasIt) {
    const ScratchFolder folder;
    NetworkSettings network = eager_network();
    network.block_directory = folder.path();
    PoolDriver first({settings});
    first.next_job();
    const std::string path =
        folder.write(formatted("127.0.0.1_{}_1_ab.getwork", node.port()), std::string(256, 'a') + '\n');
    PoolDriver({settings}, network).await_log("kept in " + path + ".rejected");
    EXPECT_EQ(node.tally().solutions, 0);
}

TEST_F(Yacoin, GivesNewWorkOnceAnotherRigHasFreedTheOld) {
    PoolDriver driver({settings});
    const Share early = find_share(driver.next_job());
    node.fetch_for_another_rig();
    let_time_pass(driver);
    EXPECT_EQ(node.tally().fetches, 2) << "without a new transaction the work is still good";

    node.receive_transaction();
    node.fetch_for_another_rig();
    const auto job = driver.next_job();
    EXPECT_TRUE(contains(driver.log(), "give each rig a node of its own"));
    EXPECT_EQ(driver.submit(early).outcome, Outcome::dropped);
    EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
}

TEST_F(Yacoin, GetsNoSolutionOfWorkThatAnotherRigHasJustFreed) {
    settings.scan_time = 1h;
    PoolDriver driver({settings});
    const Share block = find_share(driver.next_job());
    driver.await([&] { return node.tally().tip_questions > 1; });
    node.receive_transaction();
    node.fetch_for_another_rig();
    EXPECT_NE(driver.submit(block).outcome, Outcome::accepted);
    EXPECT_EQ(node.tally().solutions, 0);
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
}

TEST_F(Yacoin, IsNotAskedForWorkWhileItIsOnlyABackup) {
    const LoopbackPool primary(easy_pool());
    node.set_down(true);
    PoolDriver driver({settings_for(primary.url()), settings});
    driver.await([&] { return driver.pools().status()[1].down; });
    node.set_down(false);
    driver.await([&] { return !driver.pools().status()[1].down; });
    EXPECT_EQ(node.tally().fetches, 0);
}

TEST_F(Yacoin, NeverGetsABlockMadeFromATemplate) {
    NetworkSettings network = eager_network();
    const ScratchFolder folder;
    network.block_directory = folder.path();
    const std::string path = folder.write(formatted("127.0.0.1_{}_7_ab.submitblock", settings.url.port),
                                          std::string(200, 'a') + '\n');
    PoolDriver({settings}, network).await_log("not delivered. It is saved in " + path);

    network.getwork = false;
    EXPECT_TRUE(contains(refusal<UsageError>([&] { return make_pools({settings}, network); }),
                         "leave out --no-getwork"));
}

}  // namespace
}  // namespace ccminer::test
