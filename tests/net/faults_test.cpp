// Pools that break. After each fault mining must resume, or the run must end with the cause.
#include <algorithm>

#include "net/limits.h"
#include "tests/net/pool_driver.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

/// A pool that does `misdeed` in place of answering that method.
PoolOptions failing_at(std::string method, std::function<void(Peer&, const json::Value&)> misdeed) {
    PoolOptions options = easy_pool();
    options.intercept = [method = std::move(method), misdeed = std::move(misdeed)](
                            Peer& peer, const json::Value& request) {
        if (request["method"] == method) misdeed(peer, request);
        return request["method"] == method;
    };
    return options;
}

std::string failure_against(const PoolOptions& options, std::chrono::milliseconds timeout = 300s) {
    const LoopbackPool pool(options);
    return PoolDriver(pool, one_try(timeout)).failure();
}

TEST(Faults, AResetInMidLineIsFollowedByANewSession) {
    LoopbackPool pool(easy_pool());
    PoolDriver driver(pool);
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
    pool.send_text(R"({"id":null,"method":"mining.noti)");
    pool.reset_connections();
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
    EXPECT_TRUE(contains(driver.log(), "Stratum connection interrupted"));
    EXPECT_TRUE(contains(driver.log(), "...retry after"));
}

TEST(Faults, AShareWhoseAnswerWasLostIsNotSentAgain) {
    std::atomic<int> submits = 0;
    PoolOptions options = failing_at("mining.submit", [&](Peer& peer, const json::Value&) {
        ++submits;
        peer.reset();
    });
    options.resumes_sessions = true;
    LoopbackPool pool(options);
    PoolDriver driver(pool);
    EXPECT_TRUE(contains(driver.mine(driver.next_job()).reason, "ended before the pool answered"));
    driver.next_job();
    driver.stop();
    EXPECT_EQ(submits, 1);
}

TEST(Faults, SilenceEndsTheConnection) {
    LoopbackPool pool(easy_pool());
    NetworkSettings network = eager_network();
    network.timeout = 300ms;
    PoolDriver driver(pool, network);
    driver.await_log("the pool was silent for 0.3 seconds");
    const auto logins = pool.tally().logins;
    driver.await([&] { return pool.tally().logins > logins; });
}

TEST(Faults, EachStepOfTheHandshakeHasADeadline) {
    const auto ignore = [](Peer&, const json::Value&) {};
    const auto admit = [](Peer& peer, const json::Value& request) { peer.send(reply_line(request, true)); };
    const std::vector<std::pair<PoolOptions, std::string>> cases{
        {failing_at("mining.subscribe", ignore), "no usable answer to mining.subscribe"},
        {failing_at("mining.authorize", ignore), "no usable answer to mining.authorize"},
        {failing_at("mining.authorize", admit), "no usable job"}};
    for (const auto& [options, cause] : cases) {
        const LoopbackPool pool(options);
        NetworkSettings network = eager_network();
        network.timeout = 200ms;
        EXPECT_NO_THROW(PoolDriver(pool, network).await_log(cause));
    }
}

TEST(Faults, APoolThatStopsReadingIsLeft) {
    std::atomic<bool> has_stalled = false;
    PoolOptions options = easy_pool();
    options.intercept = [&](Peer& peer, const json::Value& request) {
        if (request["method"] != "mining.submit" || has_stalled.exchange(true)) return false;
        const std::string ping = notification_line("mining.ping", json::array(), std::string(100'000, 'p'));
        while (peer.send(ping)) continue;
        return true;
    };
    LoopbackPool pool(options);
    PoolDriver driver(pool);
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::dropped);
    driver.await_log("the pool has stopped reading");
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
}

TEST(Faults, UnansweredSharesStayWithinWhatNompReadsAndNeverHoldUpABlock) {
    std::atomic<std::size_t> bytes = 0;
    std::atomic<bool> has_block = false;
    LoopbackPool pool(failing_at("mining.submit", [&](Peer&, const json::Value& request) {
        bytes += request.dump().size() + 1;
        has_block = has_block || request["params"][4] == "00000000";
    }));
    PoolDriver driver(pool);
    Share share = find_share(driver.next_job());
    for (std::size_t i = 0; i < limits::kQueuedShares + 200; ++i) {
        share.work.header = share.work.header.with_nonce(share.work.header.nonce() + 1);
        driver.pools().submit(share);
    }
    EXPECT_EQ(driver.next_verdict().reason, "too many shares are waiting");
    driver.await([&] { return bytes >= limits::kUnansweredShareBytes; });
    driver.pools().submit({share.job, {share.work.header.with_nonce(0), share.work.extranonce2}, {}});
    driver.await([&] { return has_block.load(); });
    driver.stop();
    EXPECT_LT(bytes, 10240);
}

TEST(Faults, ABlockWhoseAnswerWasLostIsSentOnceMore) {
    std::atomic<int> submits = 0;
    PoolOptions options = failing_at("mining.submit", [&](Peer& peer, const json::Value& request) {
        ++submits == 1 ? peer.reset() : void(peer.send(reply_line(request, false, "Duplicate share")));
    });
    options.resumes_sessions = true;
    options.bits = 0x2100ffff;
    LoopbackPool pool(options);
    PoolDriver driver(pool);
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
    EXPECT_EQ(submits, 2);
}

TEST(Faults, AHangUpAtTheLoginPointsToTheUser) {
    EXPECT_TRUE(contains(
        failure_against(failing_at("mining.authorize", [](Peer& peer, const json::Value&) { peer.close(); })),
        "check -u"));
}

TEST(Faults, RefusedLoginsUseUpTheRetries) {
    PoolOptions options = easy_pool();
    options.password = "another";
    LoopbackPool pool(options);
    NetworkSettings network = eager_network();
    network.retries = 2;
    PoolDriver driver(pool, network);
    EXPECT_TRUE(contains(driver.failure(),
                         "Stratum authentication failed for 'wor\\ker.1': Unauthorized worker (24)"));
    EXPECT_EQ(pool.tally().connections, 3);
    EXPECT_TRUE(contains(driver.pools().status().at(0).last_error, "Unauthorized"));
}

TEST(Faults, AServerThatIsNoPoolIsNamedForWhatItSends) {
    std::string garbage;
    for (int i = 0; i < 50; ++i) garbage += "\x01\xff garbage\n";
    const std::vector<std::array<std::string, 2>> cases{
        {garbage, "keeps sending garbage"},
        {"HTTP/1.1 400 Bad Request\r\n", "HTTP server"},
        {std::string(limits::kLineBytes + 1, 'x'), "longer than 1"},
        {R"({"id":1,"result":[null,"ab",1000000]})"
         "\n",
         "size of extranonce2"},
        {R"({"id":1,"error":"full"})"
         "\n"
         R"({"id":1,"error":"full"})"
         "\n",
         "no subscription; it last sent the refusal full"},
    };
    for (const auto& row : cases) {
        const auto send = [&](Peer& peer, const json::Value&) { peer.send(row[0]); };
        EXPECT_TRUE(contains(failure_against(failing_at("mining.subscribe", send)), row[1]));
    }
    const auto hang_up = [](Peer& peer, const json::Value&) { peer.close(); };
    EXPECT_TRUE(contains(failure_against(failing_at("mining.subscribe", hang_up)), "stratum+ssl://"));
}

TEST(Faults, StrayGarbageAndAbsurdDifficultiesAreSkipped) {
    LoopbackPool pool(easy_pool());
    PoolDriver driver(pool, one_try());
    const double difficulty = driver.next_job()->difficulty;
    pool.send_text("garbage\n17\n" + std::string(5000, '[') + "\n" + std::string(33, '[') +
                   std::string(33, ']') + "\n" + notification_line("mining.notify", json::array({1})));
    for (const char* absurd : {"0", "-4", "1e300", "1e999", "\"NaN\"", "null"}) {
        pool.send_text(formatted(R"({{"method":"mining.set_difficulty","params":[{}]}})"
                                 "\n",
                                 absurd));
    }
    pool.send_job();
    const auto job = driver.next_job();
    EXPECT_EQ(job->difficulty, difficulty);
    EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
    EXPECT_TRUE(contains(driver.log(), "more than 32 levels"));
    EXPECT_TRUE(contains(driver.log(), "a difficulty of -4 cannot be mined"));

    pool.send_difficulty(1e-300);
    pool.send_job();
    EXPECT_EQ(driver.next_job()->target, Target::easiest());
}

TEST(Faults, AFloodOfJobsAndMessagesEndsOnTheLastJobAndSparesTheLog) {
    LoopbackPool pool(easy_pool());
    PoolDriver driver(pool, one_try());
    driver.next_job();
    for (int i = 0; i < 1000; ++i) {
        pool.send_text(notification_line("client.show_message", json::array({"buy now"})));
        pool.send_job(i % 2 == 0);
    }
    const auto last = driver.job_where([](const Job& job) { return job.id == formatted("{:x}", 1001); });
    EXPECT_EQ(driver.mine(last).outcome, Outcome::accepted);
    EXPECT_LT(std::ranges::count(driver.log(), '\n'), 200);
}

TEST(Faults, EndlessRedirectsCountAsAFailure) {
    const auto redirect = [](Peer& peer, const json::Value&) {
        peer.send(notification_line("client.reconnect", json::array()));
    };
    EXPECT_TRUE(
        contains(failure_against(failing_at("mining.authorize", redirect)), "asked for a new connection"));
}

TEST(Faults, ARedirectIsStillFollowedAfterItsDestinationFailedOften) {
    LoopbackPool destination(easy_pool());
    destination.set_down(true);
    const LoopbackPool balancer(failing_at("mining.authorize", [&](Peer& peer, const json::Value&) {
        peer.send(notification_line("client.reconnect", json::array({"", destination.port()})));
    }));
    PoolDriver driver(balancer);
    driver.await([&] { return destination.tally().connections > 2 * limits::kRedirectsInARow; });
    destination.set_down(false);
    EXPECT_EQ(driver.mine(driver.next_job()).outcome, Outcome::accepted);
}

TEST(Faults, APoolThatRejectsEverythingCountsAsFailed) {
    LoopbackPool pool(failing_at("mining.submit", [](Peer& peer, const json::Value& request) {
        peer.send(reply_line(request, false, "banned"));
    }));
    PoolDriver driver(pool, one_try());
    const auto job = driver.next_job();
    for (unsigned i = 0; i < limits::kRejectsInARow; ++i)
        EXPECT_EQ(driver.mine(job).outcome, Outcome::rejected);
    EXPECT_TRUE(contains(driver.failure(), "50 shares in a row were rejected"));
}

TEST(Faults, AStopEndsEveryWait) {
    // Each of these waits would otherwise outlast the deadline below.
    const LoopbackServer mute([](Peer& peer) { peer.stall(); });
    for (const char* scheme : {"stratum+tcp://", "stratum+ssl://", "http://"}) {
        const std::size_t before = mute.connections();
        PoolDriver driver({settings_for(scheme + mute.authority())});
        driver.await([&] { return mute.connections() > before; });
        const auto start = std::chrono::steady_clock::now();
        driver.stop();
        EXPECT_LT(std::chrono::steady_clock::now() - start, limits::kReplyTimeout / 2) << scheme;
        EXPECT_FALSE(driver.ending());
    }
}

}  // namespace
}  // namespace ccminer::test
