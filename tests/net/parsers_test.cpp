// The parts of net/ that need no socket.
#include <algorithm>
#include <set>

#include "net/failover/rejects.h"
#include "net/failover/rotation.h"
#include "net/stratum/session.h"
#include "net/transport/line_buffer.h"
#include "pow/reference.h"
#include "tests/net/pool_driver.h"
#include "tests/net/refusal.h"
#include "tests/support/vectors.h"

namespace ccminer::test {
namespace {

TEST(Url, ReadsEverySpelling) {
    const std::vector<std::array<std::string, 4>> cases{
        {"stratum+tcp://Pool.Example:3333", "stratum+tcp://pool.example:3333", "-", "-"},
        {" STRATUM+TLS://a.example:443#xnsub ", "stratum+ssl://a.example:443", "-", "-"},
        {"stratum://me@[::1]:1", "stratum+tcp://[::1]:1", "me", "-"},
        {"localhost:9332", "http://localhost:9332", "-", "-"},
        {"https://u:p@ss/w://rd@node/wallet/a", "https://node:443/wallet/a", "u", "p@ss/w://rd"},
        {"me%40mail:100%:%41@node", "http://node:80", "me@mail", "100%:A"},
    };
    for (const auto& [given, text, user, password] : cases) {
        const Url url = Url::parse(given);
        EXPECT_EQ(url.text(), text);
        EXPECT_EQ(url.user.value_or("-"), user);
        EXPECT_EQ(url.password.value_or("-"), password);
    }
    EXPECT_EQ(Proxy::parse("SOCKS5H://u:p@gate").address.authority(), "gate:1080");
    EXPECT_EQ(Proxy::parse("gate:8080").scheme, "http");
}

TEST(Url, NamesWhatIsWrongWithoutThePassword) {
    const std::vector<std::array<std::string, 2>> cases{
        {"ftp://u:hunter@host", "must start with"},  {"stratum+tcp://u:hunter@host", "needs the pool's port"},
        {"u:hunter@host:65536", "1 to 65535"},       {"u:hunter@host:0", "1 to 65535"},
        {"http://u:hunter@:1", "host name"},         {"http://u:hunter@a b:1", "host name"},
        {"stratum://u:hunter@::1:3333", "brackets"}, {"http://u:hunter@[::1:3", "']'"},
        {"http://u:hunter@host/a\r\nb", "%XX"},      {"", "host name"},
    };
    for (const auto& row : cases) {
        const std::string message = refusal<UsageError>([&] { return Url::parse(row[0]); });
        EXPECT_TRUE(contains(message, row[1]));
        EXPECT_FALSE(contains(message, "hunter"));
    }
    EXPECT_TRUE(contains(refusal<UsageError>([] { return Proxy::parse("socks6://gate"); }), "socks5h"));
}

TEST(LineBuffer, GivesTheSameLinesWhereverTheStreamIsCut) {
    using namespace std::string_literals;
    const std::string stream = "\xef\xbb\xbf{\"a\":1}\r\n\n  \n\0{}\nlast\nunfinished"s;
    for (std::size_t piece = 1; piece <= stream.size(); ++piece) {
        LineBuffer buffer;
        std::vector<std::string> lines;
        for (std::size_t at = 0; at < stream.size(); at += piece) {
            buffer.append(stream.substr(at, piece));
            while (const auto line = buffer.next_line()) lines.emplace_back(*line);
        }
        EXPECT_EQ(lines, (std::vector<std::string>{"{\"a\":1}", "{}", "last"})) << piece;
    }
}

TEST(StratumMessages, ReadEveryShapeOfSubscription) {
    const std::vector<std::array<std::string, 3>> cases{
        {R"([[["mining.set_difficulty","d"],["mining.notify","s"]],"AB",4])", "s", "ab"},
        {R"([["mining.notify","s"],"ab","4"])", "s", "ab"},
        {R"([null,"",4.0])", "", ""},
        {R"(["anything",null,4,"more"])", "", ""},
        {R"(["ab",4])", "", "ab"},
    };
    for (const auto& [result, session, extranonce1] : cases) {
        const Subscription subscription = read_subscription(json::parse(result));
        EXPECT_EQ(subscription.session, session);
        EXPECT_EQ(subscription.extranonce, (Extranonce{*from_hex(extranonce1), 4}));
    }
    EXPECT_TRUE(contains(refusal([] { return read_extranonce("ab", 33); }), "0 to 32"));
    EXPECT_TRUE(contains(refusal([] { return read_extranonce("ab", -1); }), "0 to 32"));
    EXPECT_TRUE(contains(refusal([] { return read_extranonce("abc", 4); }), "extranonce1 is not hex"));
    EXPECT_TRUE(contains(refusal([] { return read_extranonce(std::string(130, 'a'), 4); }), "64 bytes"));
}

TEST(StratumMessages, ReadEveryShapeOfVerdict) {
    const std::vector<std::tuple<std::string, Outcome, std::string>> cases{
        {R"({"result":true,"error":null})", Outcome::accepted, ""},
        {R"({"result":{"status":"OK"},"error":[]})", Outcome::accepted, ""},
        {R"({"result":false,"error":[26,"Low diff",null]})", Outcome::rejected, "Low diff (26)"},
        {R"({"result":null,"error":[21,"gone"]})", Outcome::stale, "gone (21)"},
        {R"({"error":{"code":-1,"message":"Stale work"}})", Outcome::stale, "Stale work (-1)"},
        {R"({"error":"Duplicate"})", Outcome::rejected, "Duplicate"},
        {R"({"error":23})", Outcome::rejected, "error 23"},
        {R"({"error":{"why":"odd"}})", Outcome::rejected, R"({"why":"odd"})"},
        {R"({"result":false,"reject-reason":"Above target"})", Outcome::rejected, "Above target"},
        {R"({"result":null,"error":null})", Outcome::rejected, "the pool gave no reason"},
    };
    for (const auto& [reply, outcome, reason] : cases) {
        const Verdict verdict = read_verdict(json::parse(reply));
        EXPECT_EQ(verdict.outcome, outcome) << reply;
        EXPECT_EQ(verdict.reason, reason);
    }
}

TEST(StratumMessages, NameTheFaultyFieldOfAJob) {
    json::Value too_many = json::array();
    for (int i = 0; i < 65; ++i) too_many.push(std::string(64, '0'));
    const std::vector<std::tuple<std::size_t, json::Value, std::string>> cases{
        {0, nullptr, "job id"},     {0, std::string(257, 'j'), "job id"},
        {1, "00", "has 1 bytes"},   {2, "0g", "first part"},
        {3, 7, "second part"},      {4, too_many, "65 merkle branches"},
        {4, "00", "not a list"},    {5, "", "version"},
        {6, "1b00ffff00", "nbits"}, {7, "-1", "ntime"},
    };
    for (const auto& [index, value, cause] : cases) {
        json::Value params = json::array();
        for (const json::Value& item : JudgedJob::invent(1, 1000, 0x1b00ffff).notify_params(true).items()) {
            params.push(params.size() == index ? value : item);
        }
        EXPECT_TRUE(contains(refusal([&] { return read_notification(params, Algorithm()); }), cause));
    }
}

/// A session on the given lines, without a socket.
struct OfflineSession {
    explicit OfflineSession(std::string_view algorithm = "blake")
        : context{0, 1, settings_for("stratum+tcp://127.0.0.1:1", algorithm), &network, &events} {}

    /// The newest job after these lines, if any.
    std::shared_ptr<const Job> hear(const std::vector<std::string>& lines) {
        for (const std::string& line : lines) session.receive(line, {});
        std::ignore = session.advance({});
        const auto posted = events.collect({}, {});
        return posted.empty() ? nullptr : std::get<JobArrived>(posted.back()).job;
    }

    NetworkSettings network;
    EventQueue events;
    PoolContext context;
    StratumMemory memory{events};
    StratumSession session{context, memory, {}};
};

const std::string kAuthorized = R"({"id":2,"result":true})";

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
            offline.memory.shares.push({job, work, digest});
            EXPECT_EQ(
                json::parse(offline.session.advance({}))["params"],
                json::array({"wor\\ker.1", submit[1], submit[2], exchange["notify_params"][7], submit[4]}));
        }
    }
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
        std::shared_ptr<const Job> job;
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
    const auto job = offline.hear({R"({"id":1,"result":[null,"",4]})", kAuthorized,
                                   notification_line("mining.set_target", json::array({target})), notify});
    EXPECT_EQ(job->target.hex(), target);
    EXPECT_EQ(job->difficulty, 32);
    offline.memory.shares.push({job, job->claim_work().value(), {}});
    EXPECT_EQ(json::parse(offline.session.advance({}))["params"][1], 7);
}

TEST(StratumSession, MatchesIdsByValueAndType) {
    OfflineSession offline;
    offline.hear({R"({"id":"1","result":[null,"ab",4]})", R"({"id":1,"method":"mining.ping","params":[]})"});
    const std::string cause = refusal([&] { return offline.session.advance(NetClock::time_point(31s)); });
    EXPECT_TRUE(
        contains(cause, "no usable answer to mining.subscribe; it last sent an answer with the id \"1\""));
}

TEST(StratumMessages, MeanALongHeaderOnlyForYacoin) {
    const std::vector<std::tuple<std::string, std::string, std::string, std::size_t>> cases{
        {"scrypt-jane", "00000007", "6553f100", 84},   {"scrypt-jane:21", "00000007", "6553f100", 84},
        {"scrypt-jane", "00000006", "6553f100", 80},   {"scrypt-jane:4", "00000007", "000000006553f100", 84},
        {"scrypt-jane:4", "20000000", "6553f100", 80}, {"scrypt:21", "00000007", "6553f100", 80}};
    for (const auto& [algorithm, version, time, size] : cases) {
        JudgedJob job = JudgedJob::invent(1, 1000, 0x1e0fffff);
        job.version = version;
        job.time = time;
        const Header header =
            read_notification(job.notify_params(true), Algorithm::parse(algorithm)).recipe.header({});
        EXPECT_EQ(header.size(), size) << algorithm << ' ' << version;
        EXPECT_EQ(header.time(), 1'700'000'000);
    }
}

TEST(ExtranonceCounters, NeverRepeatsAJobItHasForgotten) {
    ExtranonceCounters counters;
    const auto first = counters.counter_for(Header());
    for (std::uint64_t i = 0; i < 3; ++i) EXPECT_EQ(first->claim(3), i);
    EXPECT_FALSE(counters.counter_for(Header())->claim(3));
    for (std::uint32_t i = 1; i <= 300; ++i) std::ignore = counters.counter_for(Header().with_nonce(i));
    EXPECT_NE(counters.counter_for(Header()), first);
    EXPECT_EQ(counters.counter_for(Header())->first_extranonce(), 3);
}

TEST(Rotation, BacksOffWithJitterUpToThePause) {
    const NetworkSettings network;
    Rotation rotation({true}, network, 1);
    std::set<std::chrono::milliseconds> waits;
    for (const int seconds : {1, 2, 4, 8, 16, 30, 30, 30}) {
        const auto wait = rotation.after_failure().value().wait;
        EXPECT_TRUE(wait >= seconds * 750ms && wait <= seconds * 1s) << wait.count();
        waits.insert(wait);
    }
    EXPECT_EQ(waits.size(), 8);
    EXPECT_LE(rotation.after_good_connection().wait, 250ms);
    EXPECT_LE(rotation.after_failure().value().wait, 1s);
}

TEST(Rotation, GivesUpOnlyWhenAllPoolsHaveFailedInARow) {
    NetworkSettings network;
    network.retries = 1;
    const auto pools_tried = [](Rotation rotation) {
        std::string tried;
        while (const auto step = tried.size() < 9 ? rotation.after_failure() : std::nullopt)
            tried += std::to_string(step->pool);
        return tried;
    };
    Rotation rotation({false, true, true, false}, network, 1);
    EXPECT_EQ(pools_tried(rotation), "122");
    for (int i = 0; i < 2; ++i) std::ignore = rotation.after_failure();
    std::ignore = rotation.after_good_connection();
    EXPECT_EQ(pools_tried(rotation), "211");
    network.loop_pools = true;
    EXPECT_EQ(pools_tried(rotation), "211221122");
}

TEST(Pools, RefuseSettingsThatCannotWork) {
    const auto refusal_after = [](const std::function<void(PoolSettings&, NetworkSettings&)>& change) {
        PoolSettings pool = settings_for("http://127.0.0.1:1");
        NetworkSettings network;
        change(pool, network);
        return refusal<UsageError>([&] { return make_pools({pool}, network); });
    };
    EXPECT_TRUE(contains(refusal_after([](auto& pool, auto&) { pool.disabled = true; }), "no enabled pool"));
    EXPECT_TRUE(
        contains(refusal_after([](auto& pool, auto&) { pool.difficulty_factor = 0; }), "--diff-factor"));
    EXPECT_TRUE(contains(refusal_after([](auto& pool, auto&) { pool.coinbase_address = "nonsense!"; }),
                         "--coinbase-addr"));
    EXPECT_TRUE(contains(refusal_after([](auto& pool, auto&) { pool.coinbase_signature.assign(81, 's'); }),
                         "only 80"));
    EXPECT_TRUE(contains(refusal_after([](auto&, auto& net) { net.getwork = net.getblocktemplate = false; }),
                         "--no-gbt"));
    EXPECT_TRUE(
        contains(refusal_after([](auto&, auto& net) { net.certificate_file = "/no/such"; }), "--cert"));
    EXPECT_TRUE(contains(refusal_after([](auto&, auto& net) { net.proxy = "gate:x"; }), "port"));
}

}  // namespace
}  // namespace ccminer::test
