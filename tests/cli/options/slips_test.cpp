// Command lines and config files as people really type and paste them.
#include "tests/cli/reading.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

using Words = std::vector<std::string>;

constexpr const char* kPoolUrl = "stratum+tcp://127.0.0.1:1";

Settings settings_of_words(Words words) {
    words.insert(words.begin(), {"ccminer", "--dry-run"});
    std::vector<char*> arguments(words.size());
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    return read_settings(arguments);
}

/// The refusal; or else the notes, and the settings that logs and monitors show.
std::string all_that_is_shown(const Words& words) {
    try {
        const Settings settings = settings_of_words(words);
        std::string text = notes_of(settings);
        for (const PoolSettings& pool : settings.pools) text += pool.url.text() + pool.user + pool.name;
        return text;
    } catch (const UsageError& error) {
        return error.what();
    }
}

TEST(Slips, AreNamedWithoutShowingThePassword) {
    const std::string url = kPoolUrl;
    const std::pair<Words, std::string_view> cases[] = {
        {{"-o", url, "-userpass=rig:Kumquat"}, "write --userpass"},
        {{"-o", url, "-userpass", "rig:Kumquat"}, "write --userpass"},
        {{"-o", url, "-userp=rig:Kumquat"}, "lacks a dash"},
        {{"-url=stratum+tcp://rig:Kumquat@127.0.0.1:1"}, "write --url"},
        {{"-o", url, "-O=rig:Kumquat"}, "without an equals sign"},
        {{"-o", url, "--cookie-file", "__cookie__:Kumquat"}, "give its path"},
        {{"-o", url, "-password", "Kumquat"}, "use --pass"},
        {{"-o", url, "-u", "-p", "Kumquat"}, "is a variable empty?"},
        {{"-o", url, "-u", "-pKumquat"}, "is a variable empty?"},
        {{"-o", url, "--pool-name", "--pass=Kumquat"}, "is a variable empty?"},
        {{"-o", "-O", "rig:Kumquat"}, "is a variable empty?"},
        {{"-o", url, "-p", "-O", "rig:Kumquat"}, "looks like an option"},
        {{"-o", url, "-u", "rig", "-P", "Kumquat"}, "(after -P)"},
        {{"-o", url, "-u", "rig", "-PsKumquat"}, "a small -p"},
        {{"-o", url, "-u", "rig", "Kumquat"}, "(after -u)"},
        {{"-o", url, "-u", "rig", "-q", "Kumquat"}, "argument 7"},
        {{"-o", url, "-p", "x", "-q", "rig:Kumquat"}, "argument 7"},
        {{"-q", "cKumquat" + std::string(44, 'z')}, "argument 3"},
        {{"stratum+tcp://rig:Kumquat@127.0.0.1:1"}, "argument 2"},
        {{"-o", url + " -u rig -p Kumquat"}, "holds further options"},
        {{"-o " + url + " -u rig -p Kumquat"}, "holds further options"},
        {{"-o", url, "-u", "rig\t-pKumquat"}, "holds further options"},
        {{"-o", url, "-u", "rig\u00a0--pass=Kumquat"}, "holds further options"},
        {{"-a", "scrypt -O rig:Kumquat"}, "holds further options"},
        {{"-c", "rig.conf -p Kumquat"}, "holds further options"},
        {{"-c", R"({"pass": "Kumquat"})"}, "not its text"},
        {{"--user rig --pass Kumquat"}, "--user is run together"},
        {{"--pass:Kumquat"}, "--pass is run together"},
        {{"--passKumquat"}, "--pass is run together"},
        {{"--password=Kumquat"}, "use --pass"},
        {{"-o", url, "\u2013p", "Kumquat"}, "typographic dash"},
        {{"-o", url, "\u2014userpass=rig:Kumquat"}, "typographic dash"},
        {{"-o", url, "-u", "rig\nKumquat"}, "line break"},
    };
    for (const auto& [words, cause] : cases) {
        const std::string shown = all_that_is_shown(words);
        EXPECT_TRUE(contains(shown, cause)) << join(words, " ");
        EXPECT_FALSE(contains(shown, "umquat"));
    }
}

TEST(Slips, InAConfigFileAreNamedToo) {
    const ScratchFolder folder;
    const std::string shown = all_that_is_shown(
        {"-c", folder.write("rig.conf", R"({"url": "127.0.0.1:1", "user": "rig -p Kumquat"})")});
    EXPECT_TRUE(contains(shown, R"(rig.conf: "user": the value holds further options)"));
    EXPECT_FALSE(contains(shown, "Kumquat"));
}

TEST(Slips, ValuesThatOnlyLookLikeThemAreKept) {
    const Settings settings = settings_of_words(
        {"-PD", "-Po", kPoolUrl, "-u", "-worker 1", "-p", " a -p \"b\" ", "--pool-name", "eu -old",
         "--coinbase-sig", " \u201cfor -p\u201d\r", "--user-agent=-q", "--mem-clock", "-500"});
    const PoolSettings& pool = settings.pools.at(0);
    EXPECT_EQ(pool.user, "-worker 1");
    EXPECT_EQ(pool.password, " a -p \"b\" ");
    EXPECT_EQ(pool.name, "eu -old");
    EXPECT_EQ(pool.coinbase_signature, " \u201cfor -p\u201d\r");
    EXPECT_EQ(settings.network.user_agent, "-q");
    EXPECT_EQ(settings_of_words({"-o", kPoolUrl, "-ppassword"}).pools.at(0).password, "password");
    EXPECT_EQ(settings_of_words({"-o", kPoolUrl, "-p", "-pass"}).pools.at(0).password, "-pass");
}

TEST(PastedValues, GiveTheSameSettingsAsCleanOnes) {
    const std::string url = kPoolUrl;
    const Words lines[] = {
        {"-o", url + "\r", "-u", "wallet\r.rig\r", "-p", "x\r", "--quiet\r", "-D"},
        {"-o", url, "-O", "wallet.rig\r:x\r\n", "-q"},
        {"-o", "\u201c" + url + "\u201d", "-u", "\u2018wallet.rig\u2019", "-p", "x", "-q"},
        {"-o", "\ufeff" + url, "-u", " \u200bwallet.rig\u00a0\n", "-p", "x", "-q"},
    };
    for (const Words& words : lines) {
        const Settings settings = settings_of_words(words);
        const PoolSettings& pool = settings.pools.at(0);
        EXPECT_EQ(formatted("{} {}:{}", pool.url.text(), pool.user, pool.password), url + " wallet.rig:x");
        EXPECT_TRUE(settings.miner.rig.report.quiet);
        EXPECT_EQ(notes_of(settings), "");
    }
}

TEST(PastedValues, APathMayStartAtHome) {
    const ScratchFolder home;
    const char* usual = std::getenv("HOME");
    const std::string former = usual != nullptr ? usual : "/";
    setenv("HOME", home.path().c_str(), 1);
    static_cast<void>(
        home.write("rig.conf", R"({"log-file": "~/log", "block-dir": "$HOME", "cert": "./~/ca"})"));
    const Settings settings = dry_run("--config=~/rig.conf");
    setenv("HOME", former.c_str(), 1);
    EXPECT_EQ(settings.log.file, home.path("log"));
    EXPECT_EQ(settings.network.block_directory, home.path());
    EXPECT_TRUE(settings.network.certificate_file.ends_with("/./~/ca"));
    EXPECT_TRUE(
        contains(refusal_of("ccminer --block-dir=~miner/blocks"), "cannot tell what '~miner' stands for"));
}

TEST(OverriddenSettings, AreNamedWithBothPlaces) {
    const ScratchFolder folder;
    const std::string file =
        folder.write("rig.conf", R"({"algo": "blake", "user": "B", "diff": 2, "intensity": 21})");
    const std::pair<std::string, std::string> cases[] = {
        {"-o 127.0.0.1:1 -p x -p y", "-p overrides the earlier -p for pool 1; a pool's options belong"},
        {"-o 127.0.0.1:1 -o A:x@127.0.0.1:2 -O A:y", "-O overrides the earlier -o for pool 2"},
        {"-d 0 -d 1", "-d overrides the earlier -d\n"},
        {"-a keccak -c " + file, "rig.conf: \"algo\" overrides the earlier -a\n"},
        {"-o 127.0.0.1:1 -u A -c " + file, "\"user\" overrides the earlier -u for pool 1"},
        {"-m 2 -c " + file, "\"diff\" overrides the earlier -m\n"},
        {"-i 20 -c " + file, "\"intensity\" overrides the earlier -i\n"},
    };
    for (const auto& [options, warning] : cases) EXPECT_TRUE(contains(notes_of(dry_run(options)), warning));
}

TEST(OverriddenSettings, AreNotMadeUp) {
    const ScratchFolder folder;
    const std::string file = folder.write(
        "rig.conf", R"({"algo": "blake", "user": "all", "pools": [{"url": "127.0.0.1:3", "user": "own"}]})");
    EXPECT_EQ(
        notes_of(dry_run("-a blake -u A -o 127.0.0.1:1 -p x -o 127.0.0.1:2 -u B -p y -q -q -c " + file)), "");
}

TEST(OtherMinersOptions, AreAnsweredWithOurs) {
    const std::pair<std::string, std::string_view> cases[] = {
        {"--worker rig1", "-u WALLET.WORKER"},
        {"-w rig1", "-u WALLET.WORKER"},
        {"--tls", "stratum+ssl://"},
        {"--temperature-limit=80", "--max-temp"},
        {"--pool 127.0.0.1:1", "use -o"},
        {"--init-code 00", "ccminer create2"},
        {"create2 --worker rig1", "--help lists the options"},
    };
    for (const auto& [options, advice] : cases)
        EXPECT_TRUE(contains(refusal_of("ccminer " + options), advice));

    const ScratchFolder folder;
    const std::string notes = notes_of(dry_run("-c " + folder.write("rig.conf", R"({"temperature-limit": 80,
            "pools": [{"url": "127.0.0.1:1", "worker": "rig1", "tls": true}]})")));
    for (const char* advice : {"--max-temp", "-u WALLET.WORKER", "stratum+ssl://"})
        EXPECT_TRUE(contains(notes, advice));
}

}  // namespace
}  // namespace ccminer::test
