// Tests assess_health() on made-up runs, in which each call stands for a second.
#include "miner/health.h"

#include <random>

#include "miner/scoreboard.h"
#include "tests/support/fakes.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

using Outcome = Verdict::Outcome;

class Health : public testing::Test {
protected:
    Health() {
        pool.name = "main";
        pool.active = true;
        scoreboard.record_job(*job);
    }

    /// Without an outcome the pool stays silent.
    void submit(int count, std::optional<Outcome> outcome, const std::string& reason = "") {
        for (int i = 0; i < count; ++i) {
            Share share{job, {}, {}};
            store_le32(&share.digest[24], ++serial);
            share.digest[30] = 1;
            ASSERT_TRUE(scoreboard.admit(share, 0, std::nullopt));
            if (outcome) scoreboard.record_verdict(share, {*outcome, reason, {}});
        }
    }

    void mine(int seconds, double expected_shares_a_second) {
        for (int i = 0; i < seconds; ++i) scoreboard.record_mining(Seconds{1}, expected_shares_a_second);
    }

    [[nodiscard]] Stats stats() const {
        Stats stats;
        stats.has_work = true;
        stats.devices.emplace_back().state = DeviceState::hashing;
        stats.devices[0].rate = 256;
        scoreboard.fill(stats, {&pool, 1});
        return stats;
    }

    static std::string findings_in(const Stats& stats) {
        std::string text;
        for (const Finding& finding : assess_health(stats)) {
            text += formatted("{}: {}\n", finding.is_problem() ? "problem" : "warning", finding.text);
        }
        return text;
    }

    [[nodiscard]] std::string findings() const { return findings_in(stats()); }

    std::shared_ptr<FakeJob> job = fake_job("a");
    PoolStatus pool;
    Scoreboard scoreboard;
    std::uint32_t serial = 0;
};

TEST_F(Health, LuckAloneRaisesNothing) {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same luck in every run
    for (const double shares_a_second : {0.01, 0.2, 3.0}) {
        std::poisson_distribution<int> shares(shares_a_second);
        for (int second = 0; second < 3600; ++second) {
            mine(1, shares_a_second);
            submit(shares(random), Outcome::accepted);
            ASSERT_EQ(findings(), "");
        }
    }
}

TEST_F(Health, LongLaunchesWhoseSharesComeLateRaiseNothing) {
    job->pow = {HashFunction::scrypt_jane, 1 << 22};
    scoreboard.record_job(*job);
    for (int second = 0; second < 400; ++second) {
        mine(1, second % 40 == 0 ? 100 : 0);
        if (second % 40 == 12) submit(100, Outcome::accepted);
        ASSERT_EQ(findings(), "") << "in second " << second;
    }
}

TEST_F(Health, ADeviceWhoseHashesAreAllCutShortIsAProblem) {
    const auto findings_after = [&](unsigned cuts, double seconds, std::uint64_t hashes) {
        Stats now = stats();
        now.devices[0].cuts_in_a_row = cuts;
        now.devices[0].since_first_cut = Seconds{seconds};
        now.devices[0].hashes = hashes;
        return findings_in(now);
    };
    EXPECT_EQ(findings_after(2, 40, 0) + findings_after(50, 1, 0) + findings_after(11, 200, 1), "");
    EXPECT_TRUE(contains(findings_after(3, 40, 0), "finishes no hash: new jobs have cut it short 3 times"));
    EXPECT_TRUE(findings_after(12, 200, 1).starts_with("problem: "));
}

TEST_F(Health, ARunOfRejectsIsAProblemUntilAShareIsAccepted) {
    submit(500, Outcome::accepted);
    submit(9, Outcome::rejected, "low difficulty");
    EXPECT_EQ(findings(), "");
    submit(1, Outcome::rejected, "low difficulty");
    EXPECT_EQ(findings(), "problem: The last 10 shares for main were all rejected: low difficulty\n");
    submit(1, Outcome::accepted);
    EXPECT_EQ(findings(), "");
}

TEST_F(Health, AFewFailuresAreEnoughWhereSharesAreSlow) {
    submit(3, Outcome::dropped, "no answer");
    EXPECT_EQ(findings(), "");
    mine(30, 0.1);
    EXPECT_EQ(findings(), "problem: The last 3 shares for main were all dropped: no answer\n");
}

TEST_F(Health, SilenceIsBlamedOnTheDevicesOrOnThePool) {
    mine(30, 1);
    EXPECT_TRUE(contains(findings(), "problem: main has accepted no share in 30 s"));
    EXPECT_TRUE(contains(findings(), "the devices have missed them"));
    submit(28, std::nullopt);
    EXPECT_TRUE(contains(findings(), "it has not answered 28\n"));
}

TEST_F(Health, WarnsWhenSharesAccountForHalfTheRate) {
    for (int second = 0; second < 120; ++second) {
        mine(1, 2);
        submit(1, Outcome::accepted);
    }
    EXPECT_TRUE(contains(findings(), "warning: Accepted shares account for only 52% of the hash rate"));
    EXPECT_TRUE(is_healthy(stats()));
}

TEST_F(Health, CountsRejectsByReasonWhateverTheirFigures) {
    submit(6, Outcome::stale, "Job 4f3 not found (21)");
    submit(4, Outcome::stale, "job 4f4 not found (21)");
    submit(2, Outcome::rejected, "error 23");
    submit(1, Outcome::rejected);
    submit(5, Outcome::dropped, "never sent");
    submit(87, Outcome::accepted);
    EXPECT_EQ(stats().rejects(),
              (ReasonCounts{{"job # not found (21)", 10}, {"error 23", 2}, {"no reason given", 1}}));
    EXPECT_EQ(stats().drops(), (ReasonCounts{{"never sent", 5}}));
    EXPECT_EQ(findings(),
              "warning: 13% of the shares were rejected, most often with: job # not found (21)\n");
}

TEST_F(Health, APoolCannotMakeUpEndlessReasons) {
    for (std::size_t length = 1; length <= 50; ++length)
        submit(1, Outcome::rejected, std::string(length, 'x'));
    EXPECT_EQ(stats().rejects().size(), 17U);
    EXPECT_EQ(stats().rejects().at("other"), 34U);
}

TEST_F(Health, WarnsWhenAShareTakesOverAnHour) {
    job->target = Target::from_expected_hashes(256 * 3500);
    scoreboard.record_job(*job);
    EXPECT_EQ(findings(), "");
    job->target = Target::from_expected_hashes(256 * 9 * 86400);
    scoreboard.record_job(*job);
    EXPECT_TRUE(contains(findings(), "warning: At this rate a share takes 9 days on average; ask the pool"));
    job->network_target = job->target;
    scoreboard.record_job(*job);
    EXPECT_EQ(findings(), "") << "a long wait is normal in solo mining";
}

TEST_F(Health, SpeaksOfNodesAndBlocksInSoloMining) {
    Stats starting;
    starting.pools.emplace_back().status.url = "http://127.0.0.1:9332";
    EXPECT_EQ(findings_in(starting), "problem: There is no work from a node\n");

    job->network_target = job->target;
    scoreboard.record_job(*job);
    submit(10, Outcome::rejected, "high-hash");
    EXPECT_EQ(findings(), "problem: The last 10 blocks for main were all rejected: high-hash\n");
    submit(10, Outcome::accepted);
    EXPECT_EQ(findings(), "warning: 50% of the blocks were rejected, most often with: high-hash\n");
    mine(10, 100);
    EXPECT_FALSE(contains(findings(), "account for only"));
}

TEST_F(Health, ARunThatEndsLacksWorkOnlyIfItsPoolHadFailed) {
    Stats ended = stats();
    ended.has_work = false;
    ended.ending = Ending::finished;
    EXPECT_EQ(findings_in(ended), "");
    ended.ending = Ending::failed;
    ended.pools[0].status.down = true;
    EXPECT_TRUE(contains(findings_in(ended), "ended with an error"));
    EXPECT_TRUE(contains(findings_in(ended), "no work from a pool"));
}

TEST_F(Health, ACardThatRestsIsAProblemOnlyIfItsSensorIsSilent) {
    Stats resting = stats();
    resting.devices[0].state = DeviceState::cooling;
    EXPECT_TRUE(contains(findings_in(resting), "rests until its temperature can be read again"));
    resting.devices[0].sensors.celsius = 85;
    EXPECT_EQ(findings_in(resting), "");
}

TEST_F(Health, OnlyItsDevicesCanTroubleASearch) {
    Stats search;
    search.activity = Activity::search;
    search.devices.emplace_back().last_error = "GPU #0: launch failed";
    EXPECT_EQ(findings_in(search), "");
    search.devices[0].state = DeviceState::restarting;
    EXPECT_EQ(findings_in(search), "problem: GPU #0: launch failed (restarting)\n");
}

TEST_F(Health, SharesAreComparableWithThePoolsDifficulty) {
    job->difficulty = 0.2;
    job->target = Target::from_difficulty(0.2, 65536);
    submit(1, Outcome::accepted);
    const ShareRecord share = stats().recent_shares.at(0);
    EXPECT_NEAR(share.difficulty, 1.0 / 65536, 1e-9);
    EXPECT_NEAR(share.difficulty_on_pool_scale, 1, 1e-4);
    EXPECT_EQ(share.job_difficulty, 0.2);
}

TEST_F(Health, PassesOnWhatOnlyThePoolsClientSees) {
    pool.problem = "the wallet is locked";
    EXPECT_EQ(findings(), "problem: the wallet is locked\n");
}

TEST_F(Health, TheLogExplainsAnIdleRigWithinAMinuteAndThenKeepsQuiet) {
    pool.last_error = "connection refused";
    for (const auto& [has_work, explanation] :
         {std::pair{false, "no work from a pool (main: connection refused)"},
          std::pair{true, "the job is used up"}}) {
        const LogLines lines;
        HealthLog log;
        Stats idle = stats();
        idle.has_work = has_work;
        for (int second = 0; second < 300; ++second) {
            idle.uptime_seconds = second;
            idle.idle_time = Seconds{second};
            log.observe(idle);
            if (second == 5 || second == 59) {
                EXPECT_EQ(lines.has(explanation), second == 59);
            }
        }
        EXPECT_EQ(lines.all().size(), 1U);
        EXPECT_FALSE(is_healthy(idle));
    }
}

}  // namespace
}  // namespace ccminer::test
