// A solved block on its way to the node: through slow disks, slow shares, outages and restarts.
#include <sys/syscall.h>
#include <unistd.h>

#include "net/fields.h"
#include "net/limits.h"
#include "net/node/job.h"
#include "sha256/reference.h"
#include "tests/net/node/solo.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

std::atomic<bool> is_writing_stalled = false;
std::atomic<bool> is_syncing_stalled = false;

}  // namespace
}  // namespace ccminer::test

// These stand in for the C library's, so that a test can stall the disk. A block's file is locked before its
// first byte is written.
extern "C" int flock(int descriptor, int operation) noexcept {
    std::ignore = ccminer::test::comes_true([] { return !ccminer::test::is_writing_stalled; });
    return static_cast<int>(syscall(SYS_flock, descriptor, operation));
}

extern "C" int fsync(int fd) {
    std::ignore = ccminer::test::comes_true([] { return !ccminer::test::is_syncing_stalled; });
    return static_cast<int>(syscall(SYS_fsync, fd));
}

namespace ccminer::test {
namespace {

/// A node, and a block directory and a temporary folder that outlast each run.
class SavedBlocks : public testing::Test {
protected:
    SavedBlocks() {
        network.block_directory = folder.path();
        setenv("TMPDIR", temporary.path().c_str(), 1);
    }
    ~SavedBlocks() override {
        is_writing_stalled = is_syncing_stalled = false;
        setenv("TMPDIR", usual_temporary_.c_str(), 1);
    }

    /// One run, which solves a block that the node does not hear of. Returns its log.
    std::string strand_a_block() {
        PoolDriver driver({solo_on(node)}, network);
        const Share share = find_share(driver.next_job());
        node.set_down(true);
        driver.pools().submit(share);
        driver.await_log("could not be sent yet");
        driver.stop();
        node.set_down(false);
        return driver.log();
    }

    void expect_delivery_by(const PoolSettings& settings) {
        PoolDriver({settings}, network).await_log("The node has accepted the block");
        EXPECT_EQ(node.height(), 1001);
        EXPECT_TRUE(files_in(folder.path()).empty());
    }

    const ScratchFolder folder;
    const ScratchFolder temporary;
    NetworkSettings network = eager_network();
    std::function<std::optional<NodeAnswer>(const NodeCall&)> intercept = [](const NodeCall&) {
        return std::nullopt;
    };
    MockNode node{[this] {
        NodeOptions options;
        options.intercept = [this](const NodeCall& call) { return intercept(call); };
        return options;
    }()};

private:
    const std::string usual_temporary_ = std::filesystem::path(folder.path()).parent_path();
};

TEST(SolvedBlocks, AreOnDiskAndRetriedWhileTheNodeIsDownOrAlone) {
    std::atomic<int> refusals = 3;
    NodeOptions options;
    options.intercept = [&](const NodeCall& call) {
        const bool refuses = call.method == "submitblock" && refusals-- > 0;
        return refuses ? std::optional(NodeAnswer::error(-9, "not connected")) : std::nullopt;
    };
    MockNode node(options);
    LoopbackPool backup(easy_pool());
    PoolDriver driver({solo_on(node), settings_for(backup.url())});
    const auto job = driver.next_job();
    const Share share = find_share(job);
    node.set_down(true);
    driver.pools().submit(share);
    EXPECT_TRUE(
        file_contents(await_file(driver, ".submitblock")).starts_with(to_hex(share.work.header.bytes())));
    EXPECT_EQ(driver.mine(job).reason, "this height is solved already");

    driver.job_from(1);
    node.set_down(false);
    EXPECT_EQ(driver.next_verdict().outcome, Outcome::accepted);
    EXPECT_EQ(node.height(), 1001);
    await_no_files(driver);
}

TEST(SolvedBlocks, ReachEveryNodeThatHasTheirParent) {
    MockNode first;
    const MockNode second;
    const MockNode other_chain(answering("getblock", NodeAnswer::error(-5, "Block not found"), [] {
        NodeOptions options;
        options.tells_tip = false;
        return options;
    }()));
    PoolDriver driver({solo_on(first), solo_on(second), solo_on(other_chain)});
    const Share share = find_share(driver.next_job());
    EXPECT_EQ(driver.submit(share).outcome, Outcome::accepted);
    driver.await([&] { return first.height() == 1001 && second.height() == 1001; });
    driver.await_log("has not taken block 1000: this node does not have its parent");
    EXPECT_EQ(other_chain.calls("submitblock"), 0);
    EXPECT_TRUE(contains(driver.log(), formatted("height 1000, hash {}, reward 6.25 coins",
                                                 reversed_hex(sha256d(share.work.header.bytes())))));

    first.advance();
    job_at(driver, 1002);
    EXPECT_EQ(driver.submit(share).outcome, Outcome::dropped) << "the block before had only one verdict";
}

TEST(SolvedBlocks, CountOnceABackupNodeHasThemAndStillReachTheirOwn) {
    MockNode first;
    const MockNode second;
    PoolDriver driver({solo_on(first), solo_on(second)});
    const Share share = find_share(driver.next_job());
    first.set_down(true);
    EXPECT_EQ(driver.submit(share).outcome, Outcome::accepted);
    EXPECT_EQ(job_at(driver, 1001)->pool, 1);
    await_no_files(driver);
    first.set_down(false);
    driver.await([&] { return first.height() == 1001; });
}

TEST_F(SavedBlocks, AreNamedAtAStopAndDeliveredByTheNextRun) {
    {
        PoolDriver driver({solo_on(node)}, network);
        const Share share = find_share(driver.next_job());
        node.set_down(true);
        driver.pools().submit(share);
        driver.stop();
        EXPECT_EQ(driver.next_verdict().reason, "the miner stopped before the node answered");
        EXPECT_TRUE(contains(driver.log(), "not delivered. It is saved in " + files_in(folder.path()).at(0)));
    }
    node.set_down(false);
    PoolDriver({solo_on(node)}, network).await_log("The node has accepted the block");
    EXPECT_EQ(node.height(), 1001);
    EXPECT_TRUE(files_in(folder.path()).empty());
}

TEST(SolvedBlocks, AreSentEvenWhenLateAndKeptIfRefused) {
    MockNode node;
    PoolDriver driver({solo_on(node)});
    const Share share = find_share(driver.next_job());
    node.advance();
    job_at(driver, 1001);
    const Verdict verdict = driver.submit(share);
    EXPECT_EQ(verdict.outcome, Outcome::stale);
    EXPECT_EQ(verdict.reason, "inconclusive");
    driver.await_log("kept in " + await_file(driver, ".rejected"));
}

TEST(SolvedBlocks, AreSentUntilTwoOthersHaveCome) {
    MockNode node;
    PoolDriver driver({solo_on(node)});
    const auto job = driver.next_job();
    for (const std::uint64_t height : {1001, 1002}) {
        EXPECT_TRUE(job->takes_blocks());
        node.advance();
        job_at(driver, height);
    }
    EXPECT_FALSE(job->takes_blocks());
    EXPECT_EQ(driver.mine(job).outcome, Outcome::dropped);
}

TEST(SolvedBlocks, OvertakeAFullQueueOfSlowShares) {
    std::atomic<bool> is_slow = true;
    std::atomic<int> solutions = 0;
    NodeOptions options = getwork_only();
    options.share_bits = 0x2100ffff;
    options.intercept = [&](const NodeCall& call) {
        if (!call.argument().empty() && ++solutions == 1) std::ignore = comes_true([&] { return !is_slow; });
        return std::nullopt;
    };
    MockNode node(options);
    PoolDriver driver({solo_on(node)});
    const auto job = driver.next_job();
    const Share block = find_share(job, job->network_target);
    Share share = block;
    share.digest.back() = 0x7f;
    driver.pools().submit(share);
    driver.await([&] { return solutions == 1; });
    for (std::size_t i = 0; i < limits::kQueuedShares; ++i) driver.pools().submit(share);
    EXPECT_EQ(driver.submit(share).reason, "too many shares are waiting");
    EXPECT_EQ(driver.submit(block).outcome, Outcome::accepted);
    is_slow = false;
}

TEST(SolvedBlocks, GetTheChainsVerdict) {
    const std::vector<std::tuple<std::string, json::Value, Outcome>> cases{
        {"inconclusive", 2, Outcome::accepted},
        {"duplicate", nullptr, Outcome::accepted},
        {"duplicate", -1, Outcome::stale},
        {"duplicate-invalid", nullptr, Outcome::rejected},
        {"bad-cb-amount", nullptr, Outcome::rejected}};
    for (const auto& [reason, confirmations, outcome] : cases) {
        NodeOptions options;
        options.intercept = [refusal = NodeAnswer::result(reason),
                             block = NodeAnswer::result(json::object({{"confirmations", confirmations}}))](
                                const NodeCall& call) {
            return call.method == "submitblock" ? std::optional(refusal)
                   : call.method == "getblock"  ? std::optional(block)
                                                : std::nullopt;
        };
        const MockNode node(options);
        PoolDriver driver({solo_on(node)});
        EXPECT_EQ(driver.mine(driver.next_job()).outcome, outcome) << reason;
    }
}

TEST_F(SavedBlocks, DoNotWaitForTheDisk) {
    for (std::atomic<bool>* is_stalled : {&is_writing_stalled, &is_syncing_stalled}) {
        PoolDriver driver({solo_on(node)}, network);
        const auto job = driver.next_job();
        const Instant start = steady_now();
        *is_stalled = true;
        EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
        EXPECT_LT(steady_now() - start, 30s) << "the disk stalls for a minute";
        driver.await([&] { return is_stalled == &is_syncing_stalled || !files_in(folder.path()).empty(); });
        *is_stalled = false;
        await_no_files(driver);
    }
}

TEST_F(SavedBlocks, AreFoundUnderTheNameOfADraft) {
    strand_a_block();
    const std::string path = files_in(folder.path()).at(0);
    std::filesystem::rename(path, path + ".a1B2c3");
    expect_delivery_by(solo_on(node));
}

TEST_F(SavedBlocks, AreFoundInTheTemporaryFolder) {
    const std::string obstacle = folder.write("a file", "");
    network.block_directory = obstacle + "/blocks";
    EXPECT_TRUE(contains(strand_a_block(), "name a writable --block-dir"));
    EXPECT_EQ(files_in(temporary.path()).size(), 1);
    std::filesystem::remove(obstacle);
    expect_delivery_by(solo_on(node));
}

TEST_F(SavedBlocks, ReachANodeThatIsNowSpelledAnotherWay) {
    strand_a_block();
    const std::string path = files_in(folder.path()).at(0);
    std::filesystem::rename(path, folder.path("old-name_9332" + path.substr(path.rfind("_1000_"))));
    expect_delivery_by(solo_on(node));
}

TEST_F(SavedBlocks, KeepTheirWorkId) {
    std::atomic<bool> has_work_id = false;
    intercept = [&](const NodeCall& call) -> std::optional<NodeAnswer> {
        if (call.method == "submitblock") has_work_id = call.params[1]["workid"] == "w\n1";
        if (call.method != "getblocktemplate") return std::nullopt;
        return NodeAnswer::result(invented_template(1000, 0x200fffff, 4).set("workid", "w\n1"));
    };
    strand_a_block();
    expect_delivery_by(solo_on(node));
    EXPECT_TRUE(has_work_id);
}

TEST_F(SavedBlocks, AreLeftToTheMinerThatIsSendingThem) {
    intercept = [](const NodeCall& call) {
        return call.method == "submitblock" ? std::optional(NodeAnswer::error(-9, "alone")) : std::nullopt;
    };
    PoolDriver first({solo_on(node)}, network);
    first.pools().submit(find_share(first.next_job()));
    const std::string path = await_file(first, ".submitblock");
    PoolDriver({solo_on(node)}, network).await_log(path + " is not sent: another miner is sending it");
    first.stop();
}

TEST_F(SavedBlocks, AreNamedAndKeptIfTheyCannotBeSent) {
    const std::string block = std::string(200, 'a');
    const std::string torn =
        folder.write(formatted("127.0.0.1_{}_7_ab.submitblock.a1B2c3", node.port()), block);
    const std::string foreign = folder.write("elsewhere_1_7_ab.submitblock", block + '\n');
    const LoopbackPool pool(easy_pool());
    for (const PoolSettings& settings : {solo_on(node), settings_for(pool.url())}) {
        const PoolDriver driver({settings}, network);
        driver.await_log(torn + " is not sent: it is not whole");
        driver.await_log("not delivered. It is saved in " + foreign);
    }
    EXPECT_EQ(node.calls("submitblock"), 0);
    EXPECT_EQ(files_in(folder.path()).size(), 2);
}

TEST_F(SavedBlocks, GoToTheLogWholeIfNoFolderTakesThem) {
    network.block_directory = folder.write("a file", "");
    PoolDriver driver({solo_on(node)}, network);
    const Share share = find_share(driver.next_job());
    setenv("TMPDIR", network.block_directory.c_str(), 1);
    node.set_down(true);
    driver.pools().submit(share);
    driver.await_log("neither delivered nor saved");
    driver.stop();
    std::string hex;
    const std::string log = driver.log();
    for (const std::string_view line : split(log, '\n')) hex += from_hex(line) ? line : "";
    EXPECT_EQ(hex, dynamic_cast<const NodeJob&>(*share.job).submission(share.work).hex);
}

}  // namespace
}  // namespace ccminer::test
