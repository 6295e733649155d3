// Several pools.
#include "net/failover/pool_slot.h"
#include "tests/net/pool_driver.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

PoolOptions easy_keccak_pool() {
    PoolOptions options = easy_pool();
    options.algorithm = "keccak";
    options.bits = 0x1d00ffff;
    return options;
}

struct TwoPools : testing::Test {
    LoopbackPool primary{easy_pool()};
    LoopbackPool backup{easy_keccak_pool()};
    std::vector<PoolSettings> settings{settings_for(primary.url()), settings_for(backup.url(), "keccak")};
    NetworkSettings network = eager_network();
};

TEST_F(TwoPools, FailOverWithTheirOwnAlgorithmAndReturnToThePrimary) {
    network.primary_retry = 20ms;
    settings[1].name = "spare";
    PoolDriver driver(settings, network);
    const Share late = find_share(driver.job_from(0));
    primary.set_down(true);
    const auto job = driver.job_from(1);
    EXPECT_EQ(job->algorithm, "keccak");
    EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
    EXPECT_EQ(driver.submit(late).outcome, Outcome::dropped);
    EXPECT_TRUE(contains(driver.log(), "Switch to stratum pool 1: spare"));
    const auto status = driver.pools().status();
    EXPECT_TRUE(!status[0].active && !status[0].connected && status[1].active && status[1].connected);

    driver.await_log("Pool 0 is still out");
    EXPECT_TRUE(driver.pools().status()[0].down);
    primary.set_down(false);
    EXPECT_EQ(driver.mine(driver.job_from(0)).outcome, Outcome::accepted);
    EXPECT_FALSE(driver.pools().status()[0].down);
    EXPECT_EQ(backup.tally().logins, 1);
    driver.await([&] { return backup.miners() == 0; });
}

TEST_F(TwoPools, ShowABackupAsDownOnlyUntilItHasRecovered) {
    network.primary_retry = 20ms;
    primary.set_down(true);
    backup.set_down(true);
    PoolDriver driver(settings, network);
    driver.await([&] { return driver.pools().status()[1].down; });
    primary.set_down(false);
    const auto job = driver.job_from(0);
    const auto tries = backup.tally().connections;
    driver.await([&] { return backup.tally().connections > tries + 2; });
    EXPECT_TRUE(driver.pools().status()[1].down);

    backup.set_down(false);
    driver.await([&] { return !driver.pools().status()[1].down && backup.miners() == 0; });
    EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
    EXPECT_EQ(backup.tally().logins, 1);
    EXPECT_EQ(driver.losses(), 0);
}

TEST_F(TwoPools, ShowThatThePrimaryHasRecoveredWithoutReturningEarly) {
    for (const std::chrono::milliseconds primary_retry : {0h, 1h}) {
        network.primary_retry = primary_retry;
        primary.set_down(true);
        PoolDriver driver(settings, network);
        const auto job = driver.job_from(1);
        EXPECT_TRUE(driver.pools().status()[0].down);

        primary.set_down(false);
        driver.await([&] { return !driver.pools().status()[0].down && primary.miners() == 0; });
        EXPECT_TRUE(driver.pools().status()[1].active);
        EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
    }
}

TEST(PoolSlots, ThatAreDownGetACheckupWithinTenSeconds) {
    EventQueue events;
    PoolSlot slot(settings_for("stratum+tcp://127.0.0.1:1"), events);
    NetworkSettings network;
    EXPECT_FALSE(slot.wait_before_checkup(network));
    for (int failures = 1; failures < 40; ++failures) {
        slot.note_failure("refused");
        for (const std::chrono::milliseconds primary_retry : {0s, 60s}) {
            network.primary_retry = primary_retry;
            EXPECT_EQ(slot.wait_before_checkup(network), 10s);
        }
    }
}

TEST_F(TwoPools, EndTheRunWhenBothHaveUsedUpTheirRetries) {
    primary.set_down(true);
    backup.set_down(true);
    network.retries = 1;
    EXPECT_TRUE(contains(PoolDriver(settings, network).failure(), "no retries are left"));
    EXPECT_TRUE(
        comes_true([&] { return primary.tally().connections == 2 && backup.tally().connections == 2; }));
}

TEST_F(TwoPools, LeaveOneThatStopsAnsweringSharesHoweverWellItWorked) {
    std::atomic<int> submits = 0;
    PoolOptions options = easy_pool();
    options.intercept = [&](Peer&, const json::Value& request) {
        return request["method"] == "mining.submit" && ++submits > 1;
    };
    LoopbackPool deaf(options);
    settings[0] = settings_for(deaf.url());
    network.timeout = 1s;
    PoolDriver driver(settings, network);
    const auto job = driver.job_from(0);
    EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
    for (int i = 0; i < 3; ++i) driver.pools().submit(find_share(job));
    driver.await([&] {
        deaf.repeat_job(false);
        return driver.pools().status()[1].connected;
    });
    EXPECT_TRUE(contains(driver.log(), "stopped answering shares"));
    EXPECT_EQ(deaf.tally().logins, 1);
}

TEST_F(TwoPools, GoOnWithoutOneThatNoDeviceCanMine) {
    const Error too_large(ExitCode::initialisation, "N does not fit");
    PoolDriver driver(settings, network);
    driver.job_from(0);
    primary.set_down(true);
    driver.pools().decline(*driver.job_from(1), too_large);
    driver.await_log("Pool 1 is not used again: N does not fit");
    const auto tries = primary.tally().connections;
    driver.await([&] { return primary.tally().connections > tries + 3; });
    primary.set_down(false);
    const auto job = driver.job_from(0);
    EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
    EXPECT_EQ(backup.tally().logins, 1);

    driver.pools().decline(*job, too_large);
    EXPECT_EQ(driver.failure(ExitCode::initialisation), "N does not fit");
}

TEST_F(TwoPools, RotateAtTheirShareAndTimeLimits) {
    network.primary_retry = 1ms;
    settings[0].limits.shares = 2;
    settings[1].limits.time = 100ms;
    PoolDriver driver(settings, network);
    const auto job = driver.job_from(0);
    for (int i = 0; i < 2; ++i) EXPECT_EQ(driver.mine(job).outcome, Outcome::accepted);
    EXPECT_EQ(driver.mine(driver.job_from(0)).outcome, Outcome::accepted);
    EXPECT_TRUE(contains(driver.log(), "Leaving pool 0: its share limit"));
    EXPECT_TRUE(contains(driver.log(), "Leaving pool 1: its time limit"));
}

TEST_F(TwoPools, EndTheRunAtTheLimitOfTheOnlyEnabledOne) {
    settings[0].disabled = true;
    settings[1].limits.shares = 1;
    PoolDriver driver(settings, network);
    EXPECT_FALSE(driver.pools().switch_to(0));
    driver.mine(driver.job_from(1));
    EXPECT_FALSE(driver.ending());
    EXPECT_EQ(primary.tally().connections, 0);
}

TEST_F(TwoPools, PassOverANetworkThatIsTooHardWithoutCountingAFailure) {
    network.retries = 0;
    settings[0].limits.network_difficulty = 100;
    PoolDriver driver(settings, network);
    EXPECT_EQ(driver.next_job()->pool, 1);
    EXPECT_TRUE(contains(driver.log(), "network difficulty 65536 is over 100"));
    backup.set_down(true);
    driver.await([&] { return primary.tally().logins > 2; });
    backup.set_down(false);
    EXPECT_EQ(driver.next_job()->pool, 1);
}

TEST_F(TwoPools, ObeyTheControls) {
    LoopbackPool third(easy_pool());
    PoolDriver driver(settings, network);
    driver.job_from(0);
    EXPECT_FALSE(driver.pools().switch_to(2));
    EXPECT_TRUE(driver.pools().switch_to(1));
    driver.job_from(1);
    EXPECT_TRUE(driver.pools().switch_to(std::nullopt));
    driver.job_from(0);

    EXPECT_FALSE(driver.pools().set_url("word") || driver.pools().set_url("stratum+tcp://no-port"));
    EXPECT_TRUE(driver.pools().set_url(formatted("stratum+tcp://other:pass@127.0.0.1:{}", third.port())));
    EXPECT_EQ(driver.mine(driver.job_from(0)).outcome, Outcome::accepted);
    EXPECT_EQ(third.received("mining.authorize").at(0)["params"], json::array({"other", "pass"}));
    EXPECT_EQ(driver.pools().status()[0].url, third.url());
}

}  // namespace
}  // namespace ccminer::test
