// Mining on the mock node. tests/servers has the runs against a real one.
#include "tests/net/node/solo.h"

#include "tests/net/refusal.h"

namespace ccminer::test {
namespace {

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
        await_no_files(driver);
        EXPECT_EQ(driver.pools().status().at(0).network_rate, 5e9);
        EXPECT_TRUE(
            contains(driver.log(), options.speaks_getwork ? "pays the node's own wallet" : "pays bc1qw508"));
    }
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

TEST(Solo, KeepsOneLongPollThroughTimeoutsAndReconnects) {
    std::atomic<bool> is_syncing = false;
    NodeOptions options;
    options.intercept = [&](const NodeCall&) {
        return is_syncing ? std::optional(NodeAnswer::error(-10, "syncing")) : std::nullopt;
    };
    MockNode node(options);
    NetworkSettings network = eager_network();
    network.timeout = 300ms;
    PoolDriver driver({solo_on(node)}, network);
    driver.await([&] { return node.calls("longpoll") == 1; });
    std::this_thread::sleep_for(2 * network.timeout);
    is_syncing = true;
    driver.pools().request_work();
    driver.await([&] { return driver.losses() > 0; });
    is_syncing = false;
    const unsigned fetches = node.calls("getblocktemplate");
    for (unsigned i = 1; i <= 3; ++i) {
        driver.await([&] {
            driver.pools().request_work();
            return node.calls("getblocktemplate") > fetches + i;
        });
    }
    EXPECT_EQ(node.calls("longpoll"), 1);
    node.advance();
    job_at(driver, 1001);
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
        EXPECT_LE(node.calls("getwork"), 2);  // at the start, and after the failed poll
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

TEST(Solo, GoesBackToGetworkWhenTheStratumOfferFails) {
    LoopbackPool pool(easy_pool());
    pool.set_down(true);
    const json::Value work = json::object({{"data", std::string(256, '0')}, {"target", "ffff"}});
    MockNode node(
        answering("getwork", NodeAnswer::result(work, "X-Stratum: " + pool.url() + "\r\n"), getwork_only()));
    PoolDriver driver({settings_for(node.url())}, one_try());
    EXPECT_EQ(driver.next_job()->target.hex(), std::string(60, '0') + "ffff");
    EXPECT_EQ(pool.tally().connections, 1);
    EXPECT_TRUE(contains(driver.log(), "Going back to " + node.url()));
}

TEST(Solo, StaysWithAGetworkPoolThatHangsUpOnOtherCalls) {
    NodeOptions options = getwork_only();
    options.offers_long_poll = false;
    options.share_bits = 0x2100ffff;
    options.intercept = [](const NodeCall& call) {
        return call.method == "getwork" ? std::nullopt : std::optional(NodeAnswer::hang_up());
    };
    MockNode node(options);
    PoolDriver driver({solo_on(node)}, one_try());
    driver.await([&] { return node.calls("getwork") > 3; });
    EXPECT_EQ(driver.losses(), 0);
}

TEST(Solo, SuggestsStratumForAPortThatDoesNotAnswerInHttp) {
    const std::vector<LoopbackServer::Handler> pools{[](Peer& peer) { peer.read_line(); },
                                                     [](Peer& peer) { peer.stall(); },
                                                     [](Peer& peer) {
                                                         peer.read_line();
                                                         peer.send(reply_line({}, nullptr, "parse error"));
                                                         peer.stall();
                                                     }};
    for (const auto& handler : pools) {
        const LoopbackServer pool(handler);
        EXPECT_TRUE(contains(PoolDriver({settings_for(pool.authority())}, one_try(300ms)).failure(),
                             "write stratum+tcp://" + pool.authority()));
    }
}

TEST(Solo, NeverGuessesAnAddressWhileTheNodeIsTooBusyToExplainIt) {
    const MockNode node(answering("validateaddress", {503, "Work queue depth exceeded", ""}));
    EXPECT_TRUE(contains(PoolDriver({solo_on(node)}, one_try()).failure(), "validateaddress"));
}

TEST(Solo, StopsWhenALaterTemplateDemandsTooMuch) {
    std::atomic<bool> has_forked = false;
    NodeOptions options;
    options.intercept = [&](const NodeCall& call) -> std::optional<NodeAnswer> {
        if (!has_forked || call.method != "getblocktemplate") return std::nullopt;
        return NodeAnswer::result(
            invented_template(1001, 0x200fffff, 0).set("rules", json::array({"!segwit", "!gadget"})));
    };
    const MockNode node(options);
    PoolDriver driver({solo_on(node)}, one_try());
    driver.next_job();
    has_forked = true;
    driver.pools().request_work();
    EXPECT_TRUE(contains(driver.failure(), "the rule 'gadget'"));
    EXPECT_EQ(driver.losses(), 1);
}

TEST(Solo, ShowsWhyANodeGivesNoWork) {
    const std::vector<std::pair<NodeAnswer, std::string>> cases{
        {NodeAnswer::error(-9, "Litecoin Core is not connected!"), "Litecoin Core is not connected! (-9)"},
        {NodeAnswer::error(-10, "Litecoin Core is in initial sync"), "wait until the node has synced"},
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

TEST(Solo, DoesNotStartWhereTheServerWouldKeepTheReward) {
    const MockNode without_templates(getwork_only());
    json::Value own_coinbase = json::object({{"coinbasetxn", json::object({{"data", "c0ffee"}})}});
    for (const auto& [name, value] : invented_template(1000, 0x200fffff, 0).members()) {
        if (name != "coinbasevalue") own_coinbase.set(name, value);
    }
    const MockNode with_own_coinbase(answering("getblocktemplate", NodeAnswer::result(own_coinbase)));
    PoolSettings settings = solo_on(with_own_coinbase);
    for (const MockNode* node : {&with_own_coinbase, &without_templates}) {
        settings.url = Url::parse(node->url());
        EXPECT_TRUE(contains(PoolDriver({settings}).failure(ExitCode::usage), "and not to --coinbase-addr"));
    }
    EXPECT_EQ(without_templates.calls("getwork"), 0);

    NetworkSettings network;
    network.getblocktemplate = false;
    EXPECT_TRUE(
        contains(refusal<UsageError>([&] { return make_pools({settings}, network); }), "with --no-gbt"));
}

TEST(Solo, SaysWhenAServerKnowsNoWayToMine) {
    const MockNode node(answering("getblocktemplate", NodeAnswer::error(-32601, "Method not found")));
    EXPECT_TRUE(contains(PoolDriver({settings_for(node.url())}, one_try()).failure(), "knows neither"));
}

TEST(Solo, GivesNoLoginToAPoolThatTakesTheNodesPlace) {
    const MockNode node;
    const LoopbackPool pool(easy_pool());
    PoolDriver driver({solo_on(node)});
    driver.next_job();
    EXPECT_TRUE(driver.pools().set_url(pool.url()));
    driver.await([&] { return !pool.received("mining.authorize").empty(); });
    EXPECT_EQ(pool.received("mining.authorize").at(0)["params"], json::array({"", ""}));
}

TEST(Solo, ChecksABackupNodeAtTheStart) {
    const MockNode primary;
    const MockNode unfit(
        answering("validateaddress", NodeAnswer::result(json::object({{"isvalid", false}}))));
    MockNode absent;
    absent.set_down(true);
    PoolDriver driver({solo_on(primary), solo_on(unfit), solo_on(absent)});
    driver.await_log("Node 1 is not used again: cannot pay the address");
    driver.await_log("The backup node 2 (127.0.0.1:");
    absent.set_down(false);
    driver.await_log("The backup node 2 has recovered");
    EXPECT_EQ(absent.calls("longpoll"), 0);
    EXPECT_EQ(driver.losses(), 0);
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

}  // namespace
}  // namespace ccminer::test
