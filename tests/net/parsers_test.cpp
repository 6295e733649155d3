// The parts of net/ that need no socket.
#include <algorithm>
#include <set>

#include "net/extranonce_counters.h"
#include "net/failover/rotation.h"
#include "net/redaction.h"
#include "net/stratum/messages.h"
#include "net/transport/line_buffer.h"
#include "tests/net/pool_driver.h"
#include "tests/net/refusal.h"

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
        {"http://127.0.0.1:9332/wallet/me@home", "http://127.0.0.1:9332/wallet/me@home", "-", "-"},
        {"u:p@localhost:9332/me@a.example:1", "http://localhost:9332/me@a.example:1", "u", "p"},
        {"u:Ab/c=@node:9332", "http://node:9332", "u", "Ab/c="},
        {"stratum://wallet/rig:x@pool:3333", "stratum+tcp://pool:3333", "wallet/rig", "x"},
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
        {"ftp://u:hunter@host", "must start with"},
        {"stratum+tcp://u:hunter@host", "needs the pool's port"},
        {"u:hunter@host:65536", "1 to 65535"},
        {"u:hunter@host:0", "1 to 65535"},
        {"http://u:hunter@:1", "host name"},
        {"http://u:hunter@a b:1", "host name"},
        {"stratum://u:hunter@::1:3333", "brackets"},
        {"http://u:hunter@[::1:3", "']'"},
        {"http://u:hunter@host/a\r\nb", "%XX"},
        {"", "host name"},
        {"user:hunter", "1 to 65535"},
        {"stratum+tcp://h:1 -u a -p hunter", "1 to 65535"},
        {"stratum+tcp://h:1/ hunter", "%XX"},
        {"http://u:hunter@node/wallet/me@home", "in doubt"},
        {"u:123/hunter@node:9332", "in doubt"},
    };
    for (const auto& row : cases) {
        const std::string message = refusal<UsageError>([&] { return Url::parse(row[0]); });
        EXPECT_TRUE(contains(message, row[1]));
        EXPECT_FALSE(contains(message, "hunter"));
    }
    EXPECT_TRUE(contains(refusal<UsageError>([] { return Proxy::parse("socks6://gate"); }), "socks5h"));
}

TEST(Url, KnowsLoopbackInEachSpelling) {
    for (const char* url :
         {"127.0.0.1", "127.8.0.2", "127.1", "LocalHost", "a.localhost", "[::1]", "[::ffff:127.0.0.1]"})
        EXPECT_TRUE(Url::parse(url).is_loopback()) << url;
    for (const char* url : {"128.0.0.1", "127.example", "localhost.example", "notlocalhost", "[::2]"})
        EXPECT_FALSE(Url::parse(url).is_loopback()) << url;
}

TEST(Redaction, FindsASecretInItsLiteralJsonAndPercentForms) {
    const std::vector<std::array<std::string, 2>> cases{
        {"Kumquat/Ladder", R"(Kumquat\/Ladder)"},
        {"Kumquat/Ladder", R"(\u004bumquat\/LADDER)"},
        {"a%25b", "a%25b"},
        {"a%25b", "a%2525b"},
        {"a/b&c'd", "a%2Fb%26c%27d"},
        {"a<b&c'd", R"(a\u003cb\u0026c'd)"},
        {"caf\u00e9 \U0001F600", R"(caf\u00E9 \ud83d\ude00)"},
        {"caf\u00e9!", "caf%C3%A9!"},
        {R"(100%41\"/x)", R"(100%41\\\"\/x)"},
    };
    for (const auto& [secret, spelling] : cases)
        EXPECT_EQ(redacted("bad " + spelling + ", sorry", secret), "bad ***, sorry");
    EXPECT_EQ(redacted(R"(\u12 %g &#; &#x; \ud83d \)", "secret"), R"(\u12 %g &#; &#x; \ud83d \)");

    PoolContext context;
    context.settings.password = "Kumquat/Ladder";
    EXPECT_EQ(context.sanitized("bad Kum\x01quat\\/Ladder", 12), "bad ***");
}

TEST(JobHistory, TimesCleanJobsFromTheChainsSpacingAndNotAcrossConnections) {
    struct BareJob final : PoolJob {
        [[nodiscard]] std::optional<Work> claim_work() const override { return std::nullopt; }
        void submit(const Share& /*share*/) const override {}
    };
    for (const Seconds spacing : {0s, 60s}) {
        const auto history = std::make_shared<JobHistory>();
        BareJob job;
        Instant now;
        history->add(job, spacing, now);
        EXPECT_EQ(job.pace, CleanJobPace{spacing});
        for (const Seconds interval : {5s, 50s, 5s}) {
            EXPECT_EQ(job.pace.longest, 0s);
            history->add(job, spacing, now += interval);
        }
        EXPECT_NEAR(job.pace.longest.count(), 50, 0.1);
        for (int i = 0; i < 200; ++i) history->add(job, spacing, now += 20s);
        ++job.connection;
        history->add(job, spacing, now += 1h);
        EXPECT_NEAR(job.pace.mean.count(), 20, 0.1);
        EXPECT_NEAR(job.pace.longest.count(), 20, 0.1);
    }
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
    EXPECT_FALSE(
        contains(refusal_after([](auto& pool, auto&) { pool.cookie_file = "__cookie__:c0ffee"; }), "c0ffee"));
    EXPECT_TRUE(contains(refusal_after([](auto&, auto& net) { net.proxy = "gate:x"; }), "port"));
}

}  // namespace
}  // namespace ccminer::test
