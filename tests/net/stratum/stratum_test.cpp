// The Stratum client against the loopback pool, while the pool keeps to the protocol.
#include <set>

#include "tests/net/pool_driver.h"
#include "tests/support/text_checks.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

TEST(Stratum, GetsSharesAcceptedForEveryAlgorithm) {
    for (const AlgorithmFacts& facts : algorithm_table()) {
        const std::string algorithm =
            formatted("{}{}", facts.name, Pow{facts.function}.is_scrypt() ? ":4" : "");
        PoolOptions options = easy_pool();
        options.algorithm = algorithm;
        options.password = kTestPassword;
        LoopbackPool pool(options);
        PoolDriver driver({settings_for(pool.url(), algorithm)});
        for (int round = 0; round < 4; ++round) {
            const auto job = driver.next_job();
            EXPECT_NEAR(job->target.expected_hashes(), 16, 1e-6) << algorithm;
            for (int i = 0; i < 3; ++i) EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted) << algorithm;
            pool.send_job();
        }
        EXPECT_EQ(pool.tally().accepted, 12);
    }
}

TEST(Stratum, HoldsEachJobsDifficultyAndKeepsOldJobsUntilACleanOne) {
    LoopbackPool pool(easy_pool());
    PoolDriver driver(pool);
    const auto first = driver.next_job();
    pool.send_difficulty(pool.difficulty() * 8);
    pool.send_job(false);
    const auto second = driver.next_job();
    EXPECT_FALSE(second->clean);
    EXPECT_NEAR(second->difficulty / first->difficulty, 8, 1e-9);
    EXPECT_EQ(driver.mine(first).outcome, Outcome::accepted);
    EXPECT_EQ(driver.mine(second).outcome, Outcome::accepted);
    EXPECT_TRUE(contains(driver.log(), "Stratum difficulty set to 0.0000000298"));

    pool.send_job();
    EXPECT_TRUE(driver.next_job()->clean);
    EXPECT_EQ(driver.mine(second).outcome, Outcome::dropped);
    EXPECT_EQ(pool.tally().stale, 0);
}

TEST(Stratum, SendsABlockWhileItsParentIsTheTipHoweverManyCleanJobsCome) {
    PoolOptions options = easy_pool();
    options.bits = 0x2003ffff;
    LoopbackPool pool(options);
    PoolDriver driver(pool);
    const auto first = driver.next_job();
    for (std::uint64_t number = 2; number < 6; ++number) {
        pool.send_text(notification_line("mining.notify",
                                         JudgedJob::invent(number, 1000, options.bits).notify_params(true)));
        EXPECT_TRUE(driver.next_job()->clean);
    }
    EXPECT_EQ(driver.submit(find_share(first, first->target, first->network_target)).outcome,
              Outcome::dropped);
    EXPECT_EQ(driver.submit(find_share(first, first->network_target)).outcome, Outcome::accepted);
    for (int i = 0; i < 2; ++i) {
        pool.send_job();
        driver.next_job();
    }
    EXPECT_FALSE(first->takes_blocks());
}

TEST(Stratum, SendsStaleSharesOnRequest) {
    LoopbackPool pool(easy_pool());
    NetworkSettings network = eager_network();
    network.submit_stale = true;
    PoolDriver driver(pool, network);
    const auto first = driver.next_job();
    pool.send_job();
    driver.next_job();
    EXPECT_EQ(driver.mine(first).outcome, Outcome::stale);
}

TEST(Stratum, NeverRepeatsWorkOrSharesWhateverThePoolRepeats) {
    PoolOptions options = easy_pool();
    options.extranonce2_size = 1;
    options.resumes_sessions = true;
    LoopbackPool pool(options);
    PoolDriver driver(pool);
    std::set<Bytes> extranonces;
    auto job = driver.next_job();
    for (int round = 0; round < 6; ++round) {
        const Share share = find_share(job);
        EXPECT_TRUE(extranonces.insert(share.work.extranonce2).second);
        round % 2 == 0 ? pool.repeat_job() : pool.reset_connections();
        job = driver.next_job();
        EXPECT_EQ(driver.submit(share).outcome, Outcome::accepted);
        EXPECT_EQ(driver.submit(share).outcome, Outcome::dropped);
    }
    while (const auto work = job->claim_work()) ASSERT_TRUE(extranonces.insert(work->extranonce2).second);
    EXPECT_EQ(extranonces.size(), 256);
    EXPECT_EQ(pool.tally().bad(), 0);
    EXPECT_EQ(pool.received("mining.subscribe").back()["params"],
              json::array({"ccminer/test", "session-f8000001"}));
}

TEST(Stratum, SendsNoShareOnAnotherSessionsExtranonce) {
    LoopbackPool pool(easy_pool());
    NetworkSettings network = eager_network();
    network.submit_stale = true;
    PoolDriver driver(pool, network);
    const Share share = find_share(driver.next_job());
    pool.reset_connections();
    const auto job = driver.next_job();
    EXPECT_EQ(driver.submit(share).reason, "the extranonce has changed");
    EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
    EXPECT_EQ(pool.tally().bad(), 0);
    EXPECT_EQ(driver.losses(), 1);
    EXPECT_EQ(driver.pools().status().at(0).disconnects, 1);
}

TEST(Stratum, UsesANewExtranonceFromTheNextJobEvenUnderTheSameId) {
    LoopbackPool pool(easy_pool());
    PoolDriver driver(pool);
    const auto before = driver.next_job();
    pool.send_extranonce(2);
    EXPECT_EQ(driver.mine(before).outcome, Outcome::accepted);
    pool.repeat_job(false);
    const auto after = driver.next_job();
    EXPECT_EQ(after->id, before->id);
    EXPECT_TRUE(after->clean);
    EXPECT_EQ(driver.mine(before).outcome, Outcome::dropped);
    EXPECT_EQ(driver.mine(after).outcome, Outcome::accepted);
    EXPECT_EQ(driver.pools().status().at(0).extranonce2_size, 2);
    EXPECT_EQ(pool.received("mining.extranonce.subscribe").size(), 1);
}

TEST(Stratum, AnswersRequestsWithTheirOwnIdAndNotificationsNotAtAll) {
    LoopbackPool pool(easy_pool());
    PoolDriver driver(pool);
    driver.next_job();
    for (const char byte : notification_line("mining.ping", json::array(), "p1")) pool.send_text({&byte, 1});
    pool.send_text(notification_line("client.show_message", json::array({"hello\x1b[2J\nthere"})) +
                   notification_line("mining.novelty", json::array()) +
                   R"([{"id":1,"method":"client.get_version"},{"id":2.5,"method":"client.get_algo"}])"
                   "\n" +
                   "{\"id\":3,\"method\":\"client.show_message\",\"params\":[\"caf\xe9\"]}\r\n" +
                   notification_line("client.get_stats", json::array(), 4) +
                   notification_line("mining.novelty", json::array(), 5));
    driver.await([&] { return pool.received("").size() >= 6; });
    std::vector<std::string> replies;
    for (const json::Value& reply : pool.received("")) replies.push_back(reply.dump());
    EXPECT_EQ(join(replies, "\n"), R"({"id":"p1","result":"pong","error":null}
{"id":1,"result":"ccminer/test","error":null}
{"id":2.5,"result":"blake","error":null}
{"id":3,"result":true,"error":null}
{"id":4,"result":false,"error":[1,"disabled",null]}
{"id":5,"result":false,"error":[38,"unknown method",null]})");
    EXPECT_TRUE(contains(driver.log(), "Message from the pool: hello"));
    EXPECT_FALSE(contains(driver.log(), "\x1b") || contains(driver.log(), "\nthere"));
}

TEST(Stratum, FollowsAReconnectToAnotherPortAndComesBackWhenThatFails) {
    LoopbackPool pool(easy_pool());
    LoopbackPool other(easy_pool());
    PoolDriver driver(pool);
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
    pool.send_text(
        notification_line("client.reconnect", json::array({"127.0.0.1", std::to_string(other.port()), 0})));
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
    EXPECT_EQ(other.tally().accepted, 1);
    other.set_down(true);
    driver.next_job();
    pool.send_text(notification_line("client.reconnect", json::array()));
    driver.next_job();
    EXPECT_EQ(pool.tally().logins, 3);
}

TEST(Stratum, GoesToAnotherHostOnlyIfAllowed) {
    for (const bool is_allowed : {false, true}) {
        LoopbackPool pool(easy_pool());
        LoopbackPool other(easy_pool());
        NetworkSettings network = eager_network();
        network.allow_redirect = is_allowed;
        PoolDriver driver(pool, network);
        driver.next_job();
        pool.send_text(notification_line("client.reconnect", json::array({"localhost", other.port()})));
        pool.send_job();
        is_allowed ? driver.await([&] { return other.miners() == 1; })
                   : driver.await_log("needs --allow-redirect");
        EXPECT_EQ(other.tally().logins, is_allowed ? 1 : 0);
    }
}

TEST(Stratum, AdaptsToPoolsThatDislikeTheAgentOrTheExtranonceSubscription) {
    PoolOptions options = easy_pool();
    options.intercept = [](Peer& peer, const json::Value& request) {
        if (request["method"] == "mining.extranonce.subscribe") peer.close();
        const bool names_agent = request["method"] == "mining.subscribe" && request["params"].size() > 0;
        return names_agent && peer.send(reply_line(request, nullptr, "no parameters, please"));
    };
    LoopbackPool pool(options);
    PoolDriver driver(pool, one_try());
    driver.await([&] { return pool.tally().logins == 2; });
    pool.send_job();
    EXPECT_EQ(driver.mine(driver.job_where([](const Job& job) { return job.id == "2"; })).outcome,
              Outcome::accepted);
    EXPECT_EQ(pool.received("mining.extranonce.subscribe").size(), 1);
}

TEST(Stratum, KeepsThePasswordOutOfTheLogAndTheStatus) {
    LoopbackPool pool(easy_pool());
    PoolSettings settings;
    settings.algorithm = Algorithm::parse("blake");
    settings.url = Url::parse(formatted("stratum+tcp://me:{}@127.0.0.1:{}", kTestPassword, pool.port()));
    NetworkSettings network = eager_network();
    network.protocol_dump = true;
    network.subscribe_extranonce = false;
    PoolDriver driver({settings}, network);
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
    pool.send_text(
        notification_line("client.show_message", json::array({formatted("is {} yours?", kTestPassword)})));
    driver.await_log("pool: is *** yours?");
    EXPECT_EQ(pool.received("mining.authorize").at(0)["params"], json::array({"me", kTestPassword}));
    EXPECT_TRUE(pool.received("mining.extranonce.subscribe").empty());
    EXPECT_TRUE(contains(driver.log(), R"("params":["me","***"])"));
    EXPECT_FALSE(contains(driver.log(), "hunter2"));
    EXPECT_EQ(driver.pools().status().at(0).url, pool.url());
}

TEST(Stratum, NeverSuggestsTheAlgorithmInUse) {
    for (const AlgorithmFacts& facts : algorithm_table()) {
        EXPECT_NE(facts.mistaken_for, "");
        for (const std::string_view word :
             split(facts.mistaken_for.substr(0, facts.mistaken_for.find(", which")), ' '))
            EXPECT_TRUE(word != facts.name && word != facts.alias) << facts.name;
    }
}

TEST(Stratum, HintsAtTheLikelyCauseOfLowDifficultyRejects) {
    const auto log_against = [](const char* algorithm, double factor, double our_factor) {
        PoolOptions options = easy_pool();
        options.algorithm = algorithm;
        options.factor = factor;
        options.difficulty = 0x1p-26;
        options.hashes_per_share.reset();
        LoopbackPool pool(options);
        PoolSettings settings = settings_for(pool.url());
        settings.difficulty_factor = our_factor;
        settings.given_multiplier = 1 / our_factor;
        PoolDriver driver({settings});
        const auto job = driver.next_job();
        for (int i = 0; i < 30; ++i) driver.mine(job);
        driver.stop();
        return driver.log();
    };
    EXPECT_TRUE(contains(log_against("blakecoin", 1, 1), "may not be blake: try -a blakecoin"));
    EXPECT_TRUE(
        contains(log_against("blake", 0.5, 1), "another difficulty scale: try --diff-multiplier 2\n"));
    EXPECT_TRUE(contains(log_against("blakecoin", 1, 2), "try --diff-multiplier 128\n"));
    EXPECT_FALSE(contains(log_against("blake", 0.5, 0.5), "low difficulty"));
}

}  // namespace
}  // namespace ccminer::test
