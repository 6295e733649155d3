// A Stratum session without a socket, on a clock that the test moves.
#include "net/stratum/session.h"

#include <algorithm>
#include <set>

#include "pow/reference.h"
#include "tests/net/pool_driver.h"
#include "tests/net/refusal.h"
#include "tests/support/captured_log.h"
#include "tests/support/vectors.h"

namespace ccminer::test {
namespace {

/// A session on the given lines, without a socket.
struct OfflineSession {
    explicit OfflineSession(std::string_view algorithm = "blake")
        : context{0, 1, settings_for("stratum+tcp://127.0.0.1:1", algorithm), &network, &events} {}

    /// Returns the newest job after these lines, or null.
    std::shared_ptr<const PoolJob> hear(const std::vector<std::string>& lines) {
        for (const std::string& line : lines) session.receive(line, now);
        sent = session.advance(now);
        std::shared_ptr<const PoolJob> job;
        for (const PoolEvent& event : events.collect({}, {})) {
            if (const auto* arrived = std::get_if<JobArrived>(&event)) job = arrived->job;
            if (const auto* judged = std::get_if<ShareJudged>(&event)) verdicts.push_back(*judged);
        }
        return job;
    }

    /// Submits the shares, and returns how many are sent at once.
    std::ptrdiff_t offer(const std::vector<Share>& shares) {
        for (const Share& share : shares) dynamic_cast<const PoolJob&>(*share.job).submit(share);
        hear({});
        return std::ranges::count(sent, '\n');
    }

    Instant now;
    std::string sent;
    std::vector<ShareJudged> verdicts;
    NetworkSettings network;
    EventQueue events;
    PoolContext context;
    StratumCarryOver memory{events};
    StratumSession session{context, memory, {}};
};

const std::string kAuthorized = R"({"id":2,"result":true})";
const std::string kSubscribed = R"({"id":1,"result":[null,"ab",4]})";

std::string first_job_line() {
    return notification_line("mining.notify", JudgedJob::invent(1, 1000, 0x1b00ffff).notify_params(true));
}

/// Returns the line that sets this many hashes a share, on the scale of BLAKE.
std::string difficulty_line(double hashes_per_share) {
    return notification_line("mining.set_difficulty", json::array({hashes_per_share * 0x1p-32}));
}

TEST(StratumSession, ReproducesTheRecordedExchanges) {
    const auto exchanges = load_vector_file("stratum.json");
    if (!exchanges) GTEST_SKIP() << kNoVectors;
    for (const json::Value& exchange : exchanges->items()) {
        for (const json::Value& recorded : exchange["shares"].items()) {
            OfflineSession offline("scrypt");
            const auto job = offline.hear(
                {json::object({{"id", 1}, {"result", exchange["subscribe_result"]}}).dump(), kAuthorized,
                 notification_line("mining.set_difficulty", exchange["set_difficulty_params"]),
                 notification_line("mining.notify", exchange["notify_params"])});
            EXPECT_EQ(json::Value(job->target.hex()), exchange["share_target_big_endian"]);

            const json::Value submit = recorded["submit_params"];
            const Bytes extranonce2 = from_hex(*submit[2].as_string()).value();
            Work work{dynamic_cast<const StratumJob&>(*job).recipe.header(extranonce2), extranonce2};
            const Header header = Header::parse(*recorded["header"].as_string());
            // One recorded miner moved the time, which this one never does.
            const auto rolled = static_cast<std::uint32_t>(header.time() - work.header.time());
            work.header = work.header.with_nonce(header.nonce());
            EXPECT_EQ(with_later_time(work.header, rolled), header);

            const Hash256 digest = reference_hash(job->pow, header);
            EXPECT_EQ(json::Value(meets(digest, job->network_target)), recorded["meets_nbits"]);
            job->submit({job, work, digest});
            EXPECT_EQ(
                json::parse(offline.session.advance({}))["params"],
                json::array({"wor\\ker.1", submit[1], submit[2], exchange["notify_params"][7], submit[4]}));
        }
    }
}

/// The header and the digest were computed with Python's hashlib.
TEST(StratumSession, GivesTheKnownShareOfAWrittenOutExchange) {
    OfflineSession offline("scrypt");
    const auto job = offline.hear(
        {R"({"id":1,"result":[[["mining.notify","s"]],"0a0b0c0d",4],"error":null})", kAuthorized,
         R"({"id":null,"method":"mining.set_difficulty","params":[0.001953125]})",
         R"({"id":null,"method":"mining.notify","params":["j7",)"
         R"("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",)"
         R"("01000000010000000000000000000000000000000000000000000000000000000000000000ffffffff0c03e8030008",)"
         R"("ffffffff0100f2052a01000000015100000000",)"
         R"(["404142434445464748494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f"],)"
         R"("20000000","1b00ffff","6553f100",true]})"});
    EXPECT_EQ(job->height, 1000);
    EXPECT_EQ(job->target.hex(), "01fffe" + std::string(58, '0'));
    const Share share = find_share(job);
    EXPECT_EQ(to_hex(share.work.header.bytes()),
              "0000002003020100070605040b0a09080f0e0d0c13121110171615141b1a19181f1e1d1c703c5949"
              "d46a37bf0c9753c7ee875c8a0f30434d2670653b5ec23c7b7bd8bccc00f15365ffff001b06030201");
    EXPECT_EQ(to_hex(share.digest), "7817878b817c1fabf88ff54b4c85c64a18e5c3e6c859e82fff7bf1cb9bba2501");
    offline.offer({share});
    EXPECT_EQ(offline.sent, R"({"id":10,"method":"mining.submit",)"
                            R"("params":["wor\\ker.1","j7","00000000","6553f100","01020306"]})"
                            "\n");
}

TEST(StratumSession, TakesTheHandshakeInAnyOrder) {
    const std::array<std::string, 4> lines{
        R"({"id":1,"result":[null,"ab",4]})", kAuthorized,
        R"({"method":"mining.set_difficulty","params":["0.5"]})",
        notification_line("mining.notify", JudgedJob::invent(1, 1000, 0x1b00ffff).notify_params(false))};
    std::array order{0, 1, 2, 3};
    std::set<std::string> headers;
    do {
        if (std::ranges::find(order, 1) < std::ranges::find(order, 0))
            continue;  // an answer before its request
        OfflineSession offline;
        std::shared_ptr<const PoolJob> job;
        for (const int index : order) {
            if (auto newer = offline.hear({lines[index]})) job = newer;
        }
        ASSERT_TRUE(job);
        EXPECT_TRUE(job->clean);
        EXPECT_EQ(job->difficulty, 0.5);
        EXPECT_EQ(job->height, 1000);
        headers.insert(to_hex(job->claim_work()->header.bytes()));
    } while (std::ranges::next_permutation(order).found);
    EXPECT_EQ(headers.size(), 1);
}

TEST(StratumSession, TakesATargetForADifficultyAndANumberForAJobId) {
    OfflineSession offline("scrypt");
    const std::string target = "000007fff8" + std::string(54, '0');
    std::string notify =
        notification_line("mining.notify", JudgedJob::invent(7, 1, 0x1b00ffff).notify_params(true));
    notify.replace(notify.find("\"7\""), 3, "7");
    const auto job =
        offline.hear({R"({"id":1,"result":[null,"",4]})", kAuthorized,
                      notification_line("mining.set_target", json::array({target.substr(5)})), notify});
    EXPECT_EQ(job->target.hex(), target);
    EXPECT_EQ(job->difficulty, 32);
    job->submit({job, job->claim_work().value(), {}});
    EXPECT_EQ(json::parse(offline.session.advance({}))["params"][1], 7);
}

TEST(StratumSession, TakesIdsInQuotesOrNoneAtAll) {
    for (const std::string_view id : {R"("#")", "#.0", "null"}) {
        const auto reply = [&](int number, std::string_view result) {
            std::string line = formatted(R"({{"id":{},"result":{}}})", id, result);
            return id == "null" ? line : line.replace(line.find('#'), 1, std::to_string(number));
        };
        OfflineSession offline;
        const auto job = offline.hear({reply(1, R"([null,"ab",4])"), reply(2, "true"), reply(3, "false"),
                                       difficulty_line(2), first_job_line()});
        ASSERT_TRUE(job) << id;
        EXPECT_EQ(offline.offer({find_share(job), find_share(job)}), 2);
        offline.hear({reply(10, "true"), reply(11, "false")});
        ASSERT_EQ(offline.verdicts.size(), 2) << id;
        EXPECT_EQ(offline.verdicts[0].verdict.outcome, Outcome::accepted);
        EXPECT_EQ(offline.verdicts[1].verdict.outcome, Outcome::rejected);
    }
}

TEST(StratumSession, KeepsItsWholeTimeoutAfterAStrayLineAndThenNamesIt) {
    OfflineSession offline;
    offline.hear({kSubscribed, "{not json", R"({"id":null,"error":"busy"})", R"({"id":7,"result":true})"});
    offline.now += 29s;
    offline.hear({});
    offline.now += 2s;
    EXPECT_TRUE(contains(refusal([&] { return offline.hear({}); }),
                         "no usable answer to mining.authorize; it last sent an answer with the id 7"));
}

TEST(StratumSession, MinesAJobEvenIfTheLoginIsNeverAnswered) {
    OfflineSession offline;
    EXPECT_FALSE(offline.hear({kSubscribed, first_job_line()}));
    offline.now += 31s;
    offline.hear({});
    EXPECT_TRUE(offline.hear({}));
}

TEST(StratumSession, FindsOutWithOneShareWhetherARaisedDifficultyHoldsAtOnce) {
    for (const bool holds_at_once : {true, false}) {
        OfflineSession offline;
        const auto job = offline.hear({kSubscribed, kAuthorized, difficulty_line(2), first_job_line()});
        CapturedLog log;
        EXPECT_FALSE(offline.hear({difficulty_line(16)}));
        EXPECT_TRUE(contains(log.take(), "Stratum difficulty set to"));
        const auto between = [&] { return find_share(job, job->target, Target::from_expected_hashes(15)); };
        EXPECT_EQ(offline.offer({between(), between(), between()}), 1);

        const auto harder = offline.hear({formatted(R"({{"id":10,"result":{}}})", !holds_at_once)});
        EXPECT_EQ(std::ranges::count(offline.sent, '\n'), holds_at_once ? 0 : 2);
        EXPECT_EQ(offline.verdicts.at(0).is_explained, holds_at_once);
        ASSERT_EQ(harder != nullptr, holds_at_once);
        if (!harder) continue;
        EXPECT_NEAR(harder->difficulty / job->difficulty, 8, 1e-9);
        EXPECT_EQ(harder->identity, job->identity);
        EXPECT_TRUE(offline.hear({difficulty_line(64)})) << "the next change needs no trial";
    }
}

TEST(StratumSession, TriesALoweredDifficultyWhenNoJobFollowsIt) {
    for (const bool holds_at_once : {true, false}) {
        OfflineSession offline;
        const auto job = offline.hear(
            {kSubscribed, kAuthorized, difficulty_line(1e9), first_job_line(), difficulty_line(2)});
        offline.now += 3s;
        const auto easier = offline.hear({});
        ASSERT_TRUE(easier);
        EXPECT_EQ(offline.offer({find_share(easier), find_share(easier)}), 1);
        const auto next = offline.hear({formatted(R"({{"id":10,"result":{}}})", holds_at_once)});
        EXPECT_EQ(std::ranges::count(offline.sent, '\n'), holds_at_once ? 1 : 0);
        EXPECT_EQ((next ? next : easier)->difficulty, (holds_at_once ? easier : job)->difficulty);
    }
}

}  // namespace
}  // namespace ccminer::test
