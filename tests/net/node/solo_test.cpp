// Mining on the mock node. tests/servers has the runs against a real one.
#include <filesystem>

#include "tests/net/pool_driver.h"
#include "tests/support/mock_node.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

PoolSettings solo_on(const MockNode& node, std::string_view algorithm = "blake") {
    PoolSettings settings = settings_for(node.url(), algorithm);
    settings.coinbase_address = "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4";
    settings.scan_time = 20ms;
    return settings;
}

NodeOptions getwork_only() {
    NodeOptions options;
    options.speaks_template = false;
    options.speaks_getwork = true;
    return options;
}

/// A node that answers that method in its own way.
NodeOptions answering(std::string method, NodeAnswer answer, NodeOptions options = {}) {
    options.intercept = [method = std::move(method), answer = std::move(answer)](const NodeCall& call) {
        return call.method == method ? std::optional(answer) : std::nullopt;
    };
    return options;
}

std::shared_ptr<const Job> job_at(PoolDriver& driver, std::uint64_t height) {
    return driver.job_where([height](const Job& job) { return job.height == height; });
}

std::vector<std::string> files_in(const std::string& directory) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(directory)) paths.push_back(entry.path());
    return paths;
}

TEST(Solo, DetectsEitherProtocolAndGetsBlocksAccepted) {
    for (const NodeOptions& options : {NodeOptions(), getwork_only()}) {
        MockNode node(options);
        PoolDriver driver({solo_on(node)});
        for (std::uint64_t height = 1000; height < 1003; ++height) {
            const auto job = job_at(driver, height);
            EXPECT_EQ(job->target, job->network_target);
            EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
        }
        EXPECT_EQ(node.height(), 1003);
        EXPECT_TRUE(files_in(driver.block_directory()).empty());
        EXPECT_EQ(driver.pools().status().at(0).network_rate, 5e9);
        EXPECT_EQ(contains(driver.log(), "--coinbase-addr and --coinbase-sig have no effect"),
                  options.speaks_getwork);
    }
}

TEST(Solo, MinesYacoinsLongHeaderThroughGetwork) {
    NodeOptions options = getwork_only();
    options.speaks_template = true;
    options.algorithm = "scrypt-jane:4";
    options.version = 7;
    MockNode node(options);
    PoolDriver driver({solo_on(node, "scrypt-jane:4")});
    const Share share = find_share(driver.next_job());
    EXPECT_EQ(share.work.header.size(), 84);
    EXPECT_EQ(driver.submit(share).outcome, Outcome::accepted);
}

TEST(Solo, HearsOfNewBlocksByLongPollWithoutAskingOtherwise) {
    for (const NodeOptions& options : {NodeOptions(), getwork_only()}) {
        MockNode node(options);
        PoolDriver driver({solo_on(node)});
        driver.next_job();
        for (unsigned polls = 1; polls <= 3; ++polls) {
            driver.await([&] { return node.calls("longpoll") == polls; });
            node.advance();
            EXPECT_TRUE(job_at(driver, node.height())->clean);
        }
        EXPECT_EQ(node.calls(options.speaks_getwork ? "getwork" : "getblocktemplate"), 1);
    }
}

TEST(Solo, WatchesTheTipWhereLongPollingIsOffOrBroken) {
    for (const bool is_broken : {false, true}) {
        NodeOptions options = getwork_only();
        options.intercept = [](const NodeCall& call) {
            return call.path == "/poll" ? std::optional(NodeAnswer{404, "no", ""}) : std::nullopt;
        };
        MockNode node(options);
        NetworkSettings network = one_try();
        network.long_poll = is_broken;
        PoolDriver driver({solo_on(node)}, network);
        driver.await([&] { return node.calls("getbestblockhash") > 10; });
        EXPECT_LE(node.calls("getwork"), 3);  // at the start, the failed poll and the first look
        node.advance();
        job_at(driver, 1001);
        EXPECT_EQ(node.calls("longpoll") > 0, is_broken);
    }
}

TEST(Solo, FetchesWorkOnRequestAndAfterTheScanTimeIfTheTipIsUnknown) {
    for (const bool tells_tip : {true, false}) {
        NodeOptions options = getwork_only();
        options.offers_long_poll = false;
        options.tells_tip = tells_tip;
        MockNode node(options);
        PoolDriver driver({solo_on(node)});
        const auto first = driver.next_job();
        const Header header = first->claim_work().value().header;
        if (tells_tip) driver.pools().request_work();
        const auto second = driver.next_job();
        EXPECT_FALSE(first->claim_work() || second->clean);
        EXPECT_NE(second->claim_work().value().header, header);
    }
}

TEST(Solo, FollowsXStratumUnlessToldNotTo) {
    LoopbackPool pool(easy_pool());
    const json::Value work =
        json::object({{"data", std::string(256, '0')}, {"target", std::string(64, 'f')}});
    MockNode node(
        answering("getwork", NodeAnswer::result(work, "X-Stratum: " + pool.url() + "\r\n"), getwork_only()));
    for (const bool follows : {false, true}) {
        NetworkSettings network = one_try();
        network.follow_stratum = follows;
        PoolDriver driver({settings_for(node.url())}, network);
        const auto job = driver.next_job();
        EXPECT_EQ(pool.tally().logins, follows ? 1 : 0);
        EXPECT_EQ(driver.mine(job).outcome, follows ? Outcome::accepted : Outcome::rejected);
    }
}

TEST(Solo, ShowsWhyANodeGivesNoWork) {
    const std::vector<std::pair<NodeAnswer, std::string>> cases{
        {NodeAnswer::error(-9, "Litecoin Core is not connected!"), "Litecoin Core is not connected! (-9)"},
        {NodeAnswer::error(-32601, "Method not found"), "knows neither"},
        {{401, "", ""}, "login was refused"},
        {{503, "Work queue depth exceeded", ""}, "HTTP 503 'Work queue depth exceeded'"},
        {{200, "", "Content-Length: 99999999\r\n"}, "larger than 64"},
        {NodeAnswer::result(invented_template(5, 0x200fffff, 1).set("bits", 7)),
         "template is unusable: bits"},
    };
    for (const auto& [answer, cause] : cases) {
        const MockNode node(answering("getblocktemplate", answer));
        EXPECT_TRUE(contains(PoolDriver({solo_on(node)}, one_try()).failure(), cause));
    }
}

TEST(Solo, EndsAtOnceWhenTheRewardCannotBePaid) {
    const MockNode node(answering("validateaddress", NodeAnswer::result(json::object({{"isvalid", false}}))));
    EXPECT_TRUE(contains(PoolDriver({solo_on(node)}).failure(ExitCode::usage), "no address of this chain"));
    EXPECT_TRUE(
        contains(PoolDriver({settings_for(node.url())}).failure(ExitCode::usage), "needs --coinbase-addr"));
}

TEST(Solo, ReadsTheCookieAgainAfterARestart) {
    const ScratchFolder folder;
    std::atomic<bool> has_restarted = false;
    NodeOptions options;
    options.intercept = [&](const NodeCall& call) {
        const bool is_known = call.authorization == (has_restarted ? "Basic Yzp0d28y" : "Basic YzpvbmUx");
        return is_known ? std::nullopt : std::optional(NodeAnswer{401, "", ""});
    };
    MockNode node(options);
    PoolSettings settings = solo_on(node);
    settings.cookie_file = folder.write("cookie", "c:one1");
    PoolDriver driver({settings});
    driver.next_job();
    node.set_down(true);
    driver.await([&] { return driver.losses() == 1; });
    has_restarted = true;
    std::ignore = folder.write("cookie", "c:two2\n");
    node.set_down(false);
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
}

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
    const auto files = files_in(driver.block_directory());
    ASSERT_EQ(files.size(), 1);
    EXPECT_TRUE(file_contents(files[0]).starts_with(to_hex(share.work.header.bytes())));
    EXPECT_EQ(driver.mine(job).reason, "this height is solved already");

    driver.job_from(1);
    node.set_down(false);
    EXPECT_EQ(driver.next_verdict().outcome, Outcome::accepted);
    EXPECT_EQ(node.height(), 1001);
    EXPECT_TRUE(files_in(driver.block_directory()).empty());
}

TEST(SolvedBlocks, AreNamedAtAStopAndDeliveredByTheNextRun) {
    MockNode node;
    const ScratchFolder folder;
    NetworkSettings network = eager_network();
    network.block_directory = folder.path();
    {
        PoolDriver driver({solo_on(node)}, network);
        const Share share = find_share(driver.next_job());
        node.set_down(true);
        driver.pools().submit(share);
        driver.stop();
        EXPECT_TRUE(contains(driver.log(), "not delivered. It is saved in " + files_in(folder.path()).at(0)));
    }
    node.set_down(false);
    PoolDriver({solo_on(node)}, network).await_log("The node has accepted the block");
    EXPECT_EQ(node.height(), 1001);
    EXPECT_TRUE(files_in(folder.path()).empty());
}

TEST(SolvedBlocks, AreStillDeliveredWhenTheirDirectoryIsUnwritable) {
    MockNode node;
    const ScratchFolder folder;
    NetworkSettings network = eager_network();
    network.block_directory = folder.write("a file", "") + "/blocks";
    PoolDriver driver({solo_on(node)}, network);
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
    EXPECT_TRUE(contains(driver.log(), "name a writable --block-dir"));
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
    EXPECT_TRUE(contains(driver.log(), "kept in " + files_in(driver.block_directory()).at(0)));
}

}  // namespace
}  // namespace ccminer::test
