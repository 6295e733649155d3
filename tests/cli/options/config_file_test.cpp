#include "tests/cli/reading.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

class ConfigFile : public testing::Test {
protected:
    Settings load(std::string_view text, const std::string& options = "-q") {
        return dry_run(formatted("-c {} {}", folder_.write("rig.conf", text), options));
    }
    std::string refusal(std::string_view text) {
        return refusal_of("ccminer --dry-run -c " + folder_.write("rig.conf", text));
    }

    ScratchFolder folder_;
};

std::string pools_of(const Settings& settings) {
    std::vector<std::string> pools;
    for (const PoolSettings& pool : settings.pools) {
        pools.push_back(formatted("{} {}:{} {}{}", pool.url.port, pool.user, pool.password,
                                  pool.algorithm.name(), pool.disabled ? " off" : ""));
    }
    return join(pools, ", ");
}

/// Of a text in Latin-1, whose bytes are code points.
std::string as_utf16(std::string_view text, bool big_endian) {
    std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
    for (const char c : text) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

TEST_F(ConfigFile, EverySpellingGivesTheSameSettings) {
    const auto clean = [](std::string_view user) {
        return formatted(
            R"({{"algo": "keccak", "devices": "0,1", "retries": 3, "no-gbt": true, "debug": false,{})"
            R"("pools": [{{"url": "127.0.0.1:1", "user": "{}", "pass": "1234"}}]}})",
            "\r\n", user);
    };
    const std::string files[] = {
        clean("zoë"),
        "\xef\xbb\xbf" + clean("zoë"),
        as_utf16(clean("zo\xeb"), false),
        as_utf16(clean("zo\xeb"), true),
        R"({"_comment": "a", "_comment": "b", "//": 1, "//": 2, "# why": [], "Comment": {"x": 1},
            "ALGO": "Keccak", "Devices": [0, "1"], "retries": " 3", "no_gbt": "True", "debug": "false",
            "Pools": [{"Pass": 1234, "User": "zo\u00eb", "URL": " 127.0.0.1:1 ", "_note": "x"}]})",
        R"({"user": "zoë", "pass": "1234", "url": "127.0.0.1:1", "algo": "keccak", "devices": "0, 1",
            "retries": 3.0, "no-gbt": 1, "debug": 0})",
    };
    for (const std::string& file : files) {
        SCOPED_TRACE(file);
        const Settings settings = load(file);
        EXPECT_EQ(pools_of(settings), "1 zoë:1234 keccak");
        EXPECT_EQ(settings.devices.selectors, (std::vector<std::string>{"0", "1"}));
        EXPECT_EQ(settings.network.retries, 3U);
        EXPECT_FALSE(settings.network.getblocktemplate);
        EXPECT_FALSE(settings.log.debug);
        EXPECT_EQ(notes_of(settings), "");
    }
}

TEST_F(ConfigFile, PoolsTakeWhatTheyLeaveOpenFromTheTop) {
    const Settings settings = load(R"({"pools": [
        {"url": "127.0.0.1:1", "user": "own", "algo": "scrypt:2048", "name": "main", "time-limit": 60},
        {"url": "127.0.0.1:2", "disabled": 1},
        {"url": "http://in:url@127.0.0.1:3", "disabled": false}],
        "user": "top", "pass": "x", "algo": "blake"})");
    EXPECT_EQ(pools_of(settings), "1 own:x scrypt:2048, 2 top:x blake off, 3 in:url blake");
    EXPECT_EQ(settings.pools.at(0).name, "main");
    EXPECT_EQ(settings.pools.at(0).limits.time, std::chrono::seconds(60));
    EXPECT_EQ(settings.miner.time_limit, std::nullopt);
}

TEST_F(ConfigFile, WinsOverTheCommandLineAndAddsItsPools) {
    const std::string options = "-a keccak -o 127.0.0.1:1 -u line -p a";
    EXPECT_EQ(pools_of(load(R"({"user": "file", "url": "127.0.0.1:2", "algo": "blake"})", options)),
              "1 line:a blake, 2 file:a blake");
    EXPECT_EQ(pools_of(load(R"({"user": "file", "pools": [{"url": "127.0.0.1:2"}]})", options)),
              "1 line:a keccak, 2 file:a keccak");
    EXPECT_EQ(load(R"({"personality": "cudaminer"})", "-a blake").algorithm.name(), "blakecoin");
}

TEST_F(ConfigFile, WarnsOfUnknownRepeatedAndEmptyKeys) {
    const Settings settings = load(R"({"user-agent": "a \"quoted\": {[ text",
        "algoo": "blake",
        "retries": 1,
        "Retries": 2,
        "pools": [{"url": "127.0.0.1:1"}, {"url": "127.0.0.1:2",
            "intensity": 20, "pass": ""}],
        "algo": "", "cert": null})");
    const std::string notes = notes_of(settings);
    EXPECT_TRUE(
        contains(notes, R"(rig.conf: "algoo" is an unknown key and is ignored; did you mean "algo"?)"));
    EXPECT_TRUE(contains(notes, R"(rig.conf: "Retries" repeats an earlier key)"));
    EXPECT_TRUE(contains(
        notes,
        R"(rig.conf: pools entry 2: "intensity" is an unknown key and is ignored; it belongs at the top)"));
    EXPECT_TRUE(contains(notes, R"(rig.conf: "algo" is empty and is ignored)"));
    EXPECT_EQ(settings.notes.size(), 5U);
    EXPECT_EQ(settings.network.retries, 2U);
}

TEST_F(ConfigFile, WarnsOfEachRepeatedKeyButNotOfRepeatedComments) {
    const Settings settings = load(R"({"_comment": "zoë", "_comment": "b", "max-diff": 100000000000000000000,
        "retries": "many", "retries": 1,
        "retries": 2, "_\"": 1, "_\\": 1, "_\\": 2,
        "pools": [{"url": "127.0.0.1:1", "user": "A"}, {"url": "127.0.0.1:2", "user": "B", "user": "C"}]})");
    EXPECT_EQ(settings.network.retries, 2U);
    EXPECT_EQ(pools_of(settings), "1 A: scrypt, 2 C: scrypt");
    for (const char* place :
         {R"(rig.conf:2: "retries")", R"(rig.conf:3: "retries")", R"(rig.conf:4: "user")"})
        EXPECT_TRUE(contains(notes_of(settings), formatted("{} repeats an earlier key", place)));
    EXPECT_EQ(settings.notes.size(), 3U);
}

TEST_F(ConfigFile, RefusesASlipForOneOfItsOwnKeys) {
    const std::pair<std::string, std::string> cases[] = {{"coinbase-address", "coinbase-addr"},
                                                         {"coinbaseAdress", "coinbase-addr"},
                                                         {"coinbase", "coinbase-addr"},
                                                         {"proxi", "proxy"},
                                                         {"proxy_url", "proxy"},
                                                         {"max-tmp", "max-temp"},
                                                         {"max temperature", "max-temp"},
                                                         {"tlimt", "tlimit"},
                                                         {"usre", "user"},
                                                         {"cookiefile", "cookie-file"},
                                                         {"algoo", "algo"},
                                                         {"polls", "pools"}};
    for (const auto& [key, meant] : cases) {
        EXPECT_TRUE(contains(refusal(formatted(R"({{"{}": "1"}})", key)),
                             formatted(R"(rig.conf: "{}" is an unknown key; write "{}")", key, meant)));
    }
    EXPECT_TRUE(contains(refusal(R"({"pools": [{"url": "127.0.0.1:1", "coinbase-address": "A"}]})"),
                         R"(write "coinbase-addr")"));
    EXPECT_TRUE(
        contains(refusal(R"({"pools": [{"url": "127.0.0.1:1", "disable": true}]})"), R"(write "disabled")"));
    EXPECT_TRUE(contains(refusal(R"({"pools": [{"url": "127.0.0.1:1", "proxy": "127.0.0.1:2"}]})"),
                         R"(write "proxy" at the top)"));
}

TEST_F(ConfigFile, OnlyWarnsOfOtherMinersKeys) {
    for (const std::string_view key : split("donate-level autosave colors verbose watch pause no-watchdog "
                                            "scan-time device queue expiry url2 user2 "
                                            "xintensity rawintensity temp-cutoff temperature-limit api-port "
                                            "api-listen pool password proto max-cpu-usage "
                                            "no-redirect worker nocolor",
                                            ' ')) {
        EXPECT_TRUE(
            contains(notes_of(load(formatted(R"({{"{}": "1"}})", key))), "is an unknown key and is ignored"));
    }
}

TEST_F(ConfigFile, KeepsANodesLoginFromAStratumPool) {
    const std::string pool = R"({"url": "stratum+tcp://127.0.0.1:2", "user": "wallet"})";
    const std::string node = R"({"url": "127.0.0.1:1"})";
    const auto with_login = [](const std::string& rest) {
        return R"({"user": "rpc", "pass": "secret", )" + rest + "}";
    };
    EXPECT_EQ(pools_of(load(with_login(formatted(R"("pools": [{}, {}])", node, pool)))),
              "1 rpc:secret scrypt, 2 wallet: scrypt");
    EXPECT_EQ(pools_of(load(with_login(formatted(R"("pools": [{}, {}])", pool, node)))),
              "2 wallet: scrypt, 1 rpc:secret scrypt");
    EXPECT_EQ(pools_of(load(with_login(formatted(R"("url": "127.0.0.1:1", "pools": [{}])", pool)))),
              "1 rpc:secret scrypt, 2 wallet: scrypt");
    EXPECT_EQ(pools_of(load(formatted(R"({{"pools": [{}]}})", pool), "-o 127.0.0.1:1 -O rpc:secret")),
              "1 rpc:secret scrypt, 2 wallet: scrypt");
    EXPECT_TRUE(contains(
        refusal(with_login(R"("pools": [{"url": "stratum+tcp://127.0.0.1:2"}, {"url": "127.0.0.1:1"}])")),
        "needs a user of its own"));

    EXPECT_EQ(
        pools_of(load(
            R"({"user": "wallet", "pass": "x", "pools": [{"url": "127.0.0.1:1", "userpass": "rpc:secret"},
        {"url": "stratum+tcp://127.0.0.1:2"}]})")),
        "1 rpc:secret scrypt, 2 wallet:x scrypt");
}

TEST_F(ConfigFile, RefusesALoginFromElsewhereThatMayBeANodes) {
    const std::string node = " -o 127.0.0.1:1";
    const std::string pool = " -o stratum+tcp://127.0.0.1:2";
    const std::string login = " -c " + folder_.write("login.conf", R"({"user": "rpc", "pass": "secret"})");
    const std::string pools = " -c " + folder_.write("pools.conf", R"({"pools": [
        {"url": "stratum+tcp://127.0.0.1:2", "user": "wallet"}, {"url": "127.0.0.1:1", "user": "rpc"}]})");
    for (const std::string& options : {login + node + pool, login + node + pool + " -u wallet -p x",
                                       pools + " -p secret", login + pools}) {
        const std::string refusal = refusal_of("ccminer --dry-run" + options);
        EXPECT_TRUE(contains(refusal, "may be a node's login")) << options;
        EXPECT_FALSE(contains(refusal, "secret"));
    }
    EXPECT_EQ(pools_of(dry_run("-q" + login + pool)), "2 rpc:secret scrypt");
    EXPECT_EQ(pools_of(dry_run("-q" + login + node + " -O a:b" + pool)), "1 a:b scrypt, 2 rpc:secret scrypt");
}

TEST_F(ConfigFile, GivesItsAddressToANodeWithALoginInItsUrl) {
    EXPECT_EQ(load(R"({"coinbase-addr": "A", "pools": [{"url": "http://u:p@127.0.0.1:1"}]})")
                  .pools.at(0)
                  .coinbase_address,
              "A");
}

TEST_F(ConfigFile, MayNameACoinForEachPoolOrOneThatItDoesNotMine) {
    EXPECT_EQ(
        pools_of(load(
            R"({"coin": "yacoin", "pools": [{"url": "127.0.0.1"}, {"url": "127.0.0.1", "coin": "VRM"}]})")),
        "7687 : scrypt-jane, 33987 : scrypt:1048576");
    for (const char* text : {R"({"coin": "LTC", "algo": "keccak", "url": "127.0.0.1:1"})",
                             R"({"algo": "keccak", "pools": [{"url": "127.0.0.1:1", "coin": "MAX"}]})"}) {
        EXPECT_EQ(pools_of(load(text)), "1 : keccak");
        EXPECT_TRUE(contains(notes_of(load(text)), "is ignored, and keccak is mined"));
    }
    EXPECT_TRUE(contains(refusal(R"({"coin": "MAX"})"), "unknown coin 'MAX'"));
}

TEST_F(ConfigFile, RefusalsNameTheFileThePlaceAndTheCause) {
    const std::pair<std::string, std::string_view> cases[] = {
        {"", "rig.conf:1: "},
        {"{\n\"pass\": \"hunter2\",\n}", "rig.conf:3: "},
        {"{\n\"pass\": hunter2}", "rig.conf:2: "},
        {"{\n\"pass\": \"hunter2\xe9\"}", "rig.conf:2: "},
        {"[]", "rig.conf: expected one JSON object"},
        {"{\n\n\"algo\": \"scrpyt\"}", "rig.conf: \"algo\": unknown algorithm 'scrpyt'"},
        {"{\n\"quiet\": \"maybe\"}", "rig.conf: \"quiet\": expected 1 or 0"},
        {R"({"user": 1234.10})", "rig.conf: \"user\": expected a string; put the value in double quotes"},
        {R"({"pass": 12345678901234567890123})", "\"pass\": expected a string"},
        {R"({"pass": true})", "\"pass\": expected a string"},
        {R"({"pass": ["hunter2"]})", "rig.conf: \"pass\": expected a string"},
        {"{\"pools\": [{\"url\": \"127.0.0.1:1\"},\n{\"url\": \"ftp://u:hunter2@127.0.0.1\"}]}",
         "rig.conf: pools entry 2: \"url\": "},
        {R"({"pools": [{"user": "u"}]})", "entry 1 has no \"url\""},
        {R"({"pools": ["127.0.0.1:1"]})", "\"pools\": expected a list"},
        {R"({"config": "other.conf"})", "cannot name another"},
        {as_utf16("{\n}", false) + "x", "rig.conf:2: cannot decode"},
        {std::string(2 << 20, ' '), "is larger than"},
    };
    for (const auto& [text, message] : cases) {
        const std::string said = refusal(text);
        EXPECT_TRUE(contains(said, message));
        EXPECT_FALSE(contains(said, "hunter2"));
    }
    EXPECT_TRUE(contains(refusal_of("ccminer -c " + folder_.path("none")), "none: No such file"));
    EXPECT_TRUE(contains(refusal_of("ccminer -c " + folder_.path()), "Is a directory"));
}

}  // namespace
}  // namespace ccminer::test
