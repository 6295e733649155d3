#include <set>

#include "cli/options/option.h"
#include "tests/cli/reading.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

using namespace std::chrono_literals;

TEST(CommandLine, ReadsATypicalCudaminerLine) {
    const Settings settings = settings_of(
        "/opt/bin/cudaminer -d gtx780ti,1 -i 0 -l K32x8,auto -C 1 -m 1 -H 2 -L 3 -b 4096 --algo=scrypt:2048 "
        "-o stratum+tcp://127.0.0.1:3333 -O rig.1:se:cret");
    EXPECT_EQ(settings.command, Command::mine);
    EXPECT_EQ(settings.pow().n, 2048U);
    const DeviceSettings& devices = settings.devices;
    EXPECT_EQ(devices.selectors, (std::vector<std::string>{"gtx780ti", "1"}));
    EXPECT_EQ(devices.launch.at(0).text(), "K32x8");
    EXPECT_EQ(devices.launch.at(5).text(), "auto");
    EXPECT_EQ(devices.interactive.at(1), false);
    EXPECT_EQ(devices.texture.at(1), TextureMode::linear);
    EXPECT_EQ(devices.lookup_gap.at(1), 3U);
    EXPECT_EQ(devices.batch_size.at(1), 4096U);
    ASSERT_EQ(settings.pools.size(), 1U);
    EXPECT_EQ(settings.pools[0].user, "rig.1");
    EXPECT_EQ(settings.pools[0].password, "se:cret");
    EXPECT_EQ(settings.network.retry_pause, 15s);
    EXPECT_TRUE(settings.log.to_stderr);
    EXPECT_TRUE(settings.miner.rig.report.cudaminer_lines);
    EXPECT_FALSE(settings.api_enabled);
    EXPECT_TRUE(contains(notes_of(settings), "-H has no effect"));
    EXPECT_TRUE(contains(notes_of(settings), "-m (--single-memory) has no effect"));
}

TEST(CommandLine, AcceptsEveryOptionOfBothOldMiners) {
    const Settings settings = dry_run(
        "-a keccak -l auto -L 0 --no-autotune -o 127.0.0.1:9332 -u u -p p -O u:p -x socks5://127.0.0.1:9 "
        "--cert c "
        "-d 0 -t 1 -r -1 -R 30 -T 300 -s 10 --no-longpoll --no-stratum --time-limit 9 -q -D -P -S -B "
        "--interactive 1,0 --texture-cache 2 --single-memory 1 --hash-parallel 1 --loop-pools --intensity 20 "
        "-f 2 --diff 2 --diff-multiplier 2 --api-bind 4068 --api-allow 127.0.0.1 --api-remote "
        "--api-groups G:summary --api-mcast --api-mcast-addr a --api-mcast-code FTW --api-mcast-port 1 "
        "--api-mcast-des d -N 30 --max-log-rate 3 --no-color --hide-diff --show-diff --syslog-prefix x "
        "--no-extranonce --no-gbt --submit-stale --shares-limit 5 --max-temp 80 --max-diff 9 --max-rate 2.5G "
        "--resume-temp 70 --resume-diff 8 --resume-rate 500m --cpu-affinity 0x3 --cpu-priority 2 "
        "--cuda-schedule 4 --gpu-clock 1500 --mem-clock +300 --plimit 150W --pstate 0 --tlimit 80 --led 100 "
        "--keep-clocks --pool-name n --pool-algo blake --pool-scantime 5 --pool-time-limit 60 "
        "--pool-shares-limit 3 --pool-max-diff 7 --pool-max-rate 1K --pool-disabled 0");
    EXPECT_EQ(settings.devices.lookup_gap.at(0), 1U);
    EXPECT_EQ(settings.network.retries, std::nullopt);
    EXPECT_EQ(settings.miner.time_limit, 9s);
    EXPECT_EQ(settings.miner.share_limit, 5U);
    EXPECT_EQ(settings.miner.rig.temperature->resume_at, 70);
    EXPECT_EQ(settings.miner.network_rate->pause_above, 2.5e9);
    EXPECT_EQ(settings.miner.network_rate->resume_at, 5e8);
    EXPECT_EQ(settings.process.affinity_mask, 3U);
    EXPECT_EQ(settings.devices.card_settings.at(2).values, std::vector<std::string>{"150"});
    EXPECT_TRUE(settings.network.certificate_file.starts_with('/'));
    const PoolSettings& pool = settings.pools.at(0);
    EXPECT_EQ(pool.difficulty_factor, 0.5);
    EXPECT_EQ(pool.algorithm.name(), "blake");
    EXPECT_EQ(pool.scan_time, 5s);
    EXPECT_EQ(pool.limits.time, 60s);
    EXPECT_EQ(pool.limits.network_rate, 1000);
    EXPECT_FALSE(pool.disabled);
}

TEST(CommandLine, TheValueSettlesAClashingLetter) {
    EXPECT_EQ(dry_run("-i 1,0").devices.interactive.items, (std::vector<std::optional<bool>>{true, false}));
    EXPECT_EQ(dry_run("-i 20").devices.hashes_per_launch.at(0), 1U << 20);
    EXPECT_EQ(dry_run("-i 20.5,0").devices.hashes_per_launch.items,
              (std::vector<std::optional<std::uint64_t>>{3U << 19, std::nullopt}));
    EXPECT_EQ(dry_run("-i 8.9").devices.hashes_per_launch.at(0), 256U);
    EXPECT_EQ(dry_run("-i 5").devices.hashes_per_launch.at(0), std::nullopt);
    EXPECT_TRUE(contains(notes_of(dry_run("-i 5")), "below 8"));
    EXPECT_TRUE(contains(notes_of(dry_run("-i 1")), "-i 1 is read as cudaminer's --interactive"));

    EXPECT_EQ(dry_run("-b 4096").devices.batch_size.at(0), 4096U);
    EXPECT_EQ(dry_run("-b 100,200").devices.batch_size.at(1), 200U);
    EXPECT_EQ(dry_run("-b 4070").api.address.text(), "127.0.0.1:4070");
    EXPECT_EQ(dry_run("-b 127.0.0.2:4096").api.address.text(), "127.0.0.2:4096");
    EXPECT_FALSE(dry_run("-b 0").api_enabled);

    EXPECT_EQ(dry_run("-o 127.0.0.1:1 -m 0").pools.at(0).difficulty_factor, 1);
    EXPECT_EQ(dry_run("-o 127.0.0.1:1 -m 4").pools.at(0).difficulty_factor, 0.25);
}

TEST(CommandLine, APersonalitySettlesEveryClashWhereverItStands) {
    EXPECT_EQ(dry_run("-b 4096 --personality ccminer").api.address.port, 4096);
    EXPECT_EQ(dry_run("-i 1 --personality ccminer").devices.interactive.at(0), std::nullopt);
    EXPECT_EQ(dry_run("-b 4070 --personality cudaminer").devices.batch_size.at(0), 4070U);
    EXPECT_EQ(dry_run("-a blake").pow().function, HashFunction::blake256_14);
    EXPECT_EQ(dry_run("-a blake --personality cudaminer").algorithm.name(), "blakecoin");
    EXPECT_EQ(settings_of("cudaminer --dry-run -a blake").algorithm.name(), "blakecoin");
    EXPECT_EQ(settings_of("cudaminer --dry-run -a blake --personality ccminer").algorithm.name(), "blake");
    EXPECT_EQ(settings_of("ccminer -a keccak -o 127.0.0.1:1").pools.at(0).difficulty_factor, 1);
    EXPECT_EQ(settings_of("cudaminer -a keccak -o 127.0.0.1:1").pools.at(0).difficulty_factor, 2);
}

TEST(CommandLine, ALoginBelongsToTheLatestPoolAndIsInherited) {
    const Settings settings = dry_run(
        "-u first -p one -o stratum+tcp://127.0.0.1:1 -o stratum+tcp://127.0.0.1:2 --pool-algo keccak "
        "-o stratum+tcp://third:three@127.0.0.1:3 --pool-disabled -o 127.0.0.1:4 -u fourth -a blake");
    std::vector<std::string> pools;
    for (const PoolSettings& pool : settings.pools) {
        pools.push_back(formatted("{} {}:{} {} {}", pool.url.port, pool.user, pool.password,
                                  pool.algorithm.name(), pool.disabled));
    }
    EXPECT_EQ(pools, (std::vector<std::string>{"1 first:one blake false", "2 first:one keccak false",
                                               "3 third:three blake true", "4 fourth:three blake false"}));
    EXPECT_EQ(settings.network.retry_pause, 5s);
    EXPECT_EQ(dry_run("-R 9 -o 127.0.0.1:1 -o 127.0.0.1:2").network.retry_pause, 9s);
}

TEST(CommandLine, TakesPrefixesJoinedValuesAndLoneOptions) {
    const Settings settings =
        settings_of("ccminer --bench --launch=T4x2 -qDakeccak --interactive --time-l 0.5");
    EXPECT_EQ(settings.command, Command::benchmark);
    EXPECT_EQ(settings.devices.launch.at(0).text(), "T4x2");
    EXPECT_EQ(settings.algorithm.name(), "keccak");
    EXPECT_TRUE(settings.log.debug);
    EXPECT_EQ(settings.devices.interactive.at(0), true);
    EXPECT_EQ(settings.miner.time_limit, 500ms);
    EXPECT_EQ(dry_run("--interactive -1").devices.interactive.at(0), std::nullopt);
    EXPECT_EQ(dry_run("--time-limit -1").miner.time_limit, std::nullopt);
}

TEST(CommandLine, TheCommandDecidesTheAlgorithmsAndTheLogStream) {
    EXPECT_TRUE(settings_of("ccminer --benchmark").every_algorithm);
    EXPECT_TRUE(settings_of("ccminer --benchmark -a AUTO --json").every_algorithm);
    EXPECT_TRUE(settings_of("ccminer --self-test").every_algorithm);
    EXPECT_FALSE(settings_of("ccminer --benchmark --json").every_algorithm);
    EXPECT_FALSE(settings_of("cudaminer --benchmark").every_algorithm);
    EXPECT_FALSE(settings_of("ccminer --benchmark").log.to_stderr);
    EXPECT_TRUE(settings_of("ccminer --benchmark --json").log.to_stderr);
    EXPECT_TRUE(settings_of("ccminer --self-test").log.to_stderr);
    EXPECT_EQ(settings_of("ccminer --benchmark --help --self-test").command, Command::help);
}

TEST(CommandLine, RefusalsNameTheOptionAndTheRemedy) {
    const std::string scan = "--scan " + std::string(160, '0');
    const std::pair<std::string, std::string_view> cases[] = {
        {"-q", "no pool was given"},
        {"--benchmrak", "did you mean --benchmark?"},
        {"--zzzzzzzz", "unknown option --zzzzzzzz; --help"},
        {"--api", "--api is ambiguous; it could be --api-bind"},
        {"-z", "unknown option -z"},
        {"--algo", "--algo needs a value"},
        {"-a", "-a needs a value"},
        {"--quiet=1", "--quiet takes no value"},
        {"-a scrpyt", "-a: unknown algorithm 'scrpyt'; did you mean 'scrypt'?"},
        {"-a all -o 127.0.0.1:1", "-a all is for --benchmark"},
        {"-l K0x8", "-l: "},
        {"-L 2,x", "-L: expected a whole number from 0 to"},
        {"-C 3", "from 0 to 2, not '3'"},
        {"-i 32", "-i: expected a number"},
        {"-d 0,,1", "without empty items"},
        {"-f 0", "a number above 0"},
        {"-r 99999999999999999999", "-r: expected a whole number"},
        {"--time-limit 1e300", "a number of seconds"},
        {"--time-limit nan", "a number of seconds"},
        {"--max-rate fast", "such as 500M"},
        {"--cpu-affinity 0x", "a mask of processors"},
        {"-O nocolon", "USER:PASSWORD"},
        {"--benchmark --max-temp 70 --resume-temp 80", "--resume-temp 80 is above --max-temp 70"},
        {"--benchmark --self-test", "run one at a time"},
        {"--benchmark --first", "--first belongs to --scan"},
        {"--hash abcd", "--hash: "},
        {scan + " --nonces 5", "FIRST:COUNT"},
        {scan + " --nonces 4294967295:2", "passes the last nonce"},
        {scan + " --nonces 1:18446744073709551615", "passes the last nonce"},
        {scan + " --target ff", "64 hex digits"},
        {"benchmark", "argument 1 belongs to no option; the commands are search, create2"},
    };
    for (const auto& [options, message] : cases)
        EXPECT_TRUE(contains(refusal_of("ccminer " + options), message));
}

TEST(CommandLine, SaysWhenALimitCannotAct) {
    EXPECT_TRUE(contains(notes_of(dry_run("--self-test --time-limit 5")), "--time-limit has no effect"));
    EXPECT_TRUE(contains(notes_of(dry_run("--max-rate 1G -o stratum+tcp://127.0.0.1:1")),
                         "--max-rate has no effect"));
    EXPECT_TRUE(contains(notes_of(dry_run("--resume-temp 60")), "no effect without --max-temp"));
    EXPECT_EQ(notes_of(dry_run("--time-limit 5 --max-rate 1G -o http://127.0.0.1:1")), "");
}

TEST(CommandLine, AStrayWordIsFatalOnlyForCudaminer) {
    EXPECT_TRUE(contains(notes_of(dry_run("stray")), "Ignoring argument 2 (after --dry-run)"));
    EXPECT_TRUE(contains(refusal_of("cudaminer --benchmark -- stray"),
                         "argument 3 (after --benchmark) belongs to no option"));
}

TEST(CommandLine, AStrayWordIsNamedByItsPositionAndNeverRepeated) {
    EXPECT_TRUE(contains(refusal_of("ccminer create2 --seed 1 kumquat"), "argument 4 (after --seed)"));
    std::string line = "ccminer -o 127.0.0.1:1 -p x -q kumquat";
    EXPECT_EQ(notes_of(settings_in_place(line)),
              "Ignoring argument 6 (after -q), which belongs to no option\n");
    EXPECT_FALSE(contains(line, "kumquat"));
}

TEST(CommandLine, AnAbbreviationWorksWhileItIsUnambiguous) {
    EXPECT_TRUE(dry_run("--sub").network.submit_stale);
    EXPECT_EQ(refusal_of("ccminer --su"), "--su is ambiguous; it could be --submit-stale, --supervised");
    EXPECT_TRUE(contains(refusal_of("ccminer create2 --zero-b=1"), "it could be --zero-bits, --zero-bytes"));
}

TEST(CommandLine, AScriptMayHaveWindowsLineEnds) {
    EXPECT_EQ(dry_run("-o 127.0.0.1:1 -u wallet\r").pools.at(0).user, "wallet");
    EXPECT_EQ(dry_run("-o 127.0.0.1:1 -p x\r").pools.at(0).password, "x");
    EXPECT_EQ(settings_of("ccminer --benchmark\r").command, Command::benchmark);
    EXPECT_EQ(settings_of("cudaminer --benchmark \r").command, Command::benchmark);
}

TEST(CommandLine, BlanksPasswordsInTheArguments) {
    std::string line =
        "ccminer -o stratum+tcp://u:pw@1@127.0.0.1:1 -o u:pw3@127.0.0.1:2 -o http://u@127.0.0.1:4 -ppw2 "
        "--pass=pw4 -O u:pw5 rest -x socks5://u:pw6@127.0.0.1:3";
    const Settings settings = settings_in_place(line);
    EXPECT_EQ(
        line,
        "ccminer -o stratum+tcp://u:xxxx@127.0.0.1:1 -o u:xxx@127.0.0.1:2 -o http://u@127.0.0.1:4 -pxxx "
        "--pass=xxx -O u:xxx xxxx -x socks5://u:xxx@127.0.0.1:3");
    EXPECT_EQ(settings.pools.at(0).password, "pw@1");
    EXPECT_EQ(settings.pools.at(1).password, "pw3");
    EXPECT_EQ(settings.pools.at(2).password, "pw5");
    EXPECT_EQ(settings.network.proxy, "socks5://u:pw6@127.0.0.1:3");
    EXPECT_FALSE(contains(notes_of(settings), "rest"));
}

TEST(CommandLine, RefusalsKeepPasswordsToThemselves) {
    for (const std::string options : {"--pasword=hunter2", "-o ftp://u:hunter2@127.0.0.1", "-O hunter2",
                                      "stratum+tcp://u:hunter2@127.0.0.1:1", "-p my hunter2"}) {
        const std::string refusal = refusal_of("ccminer " + options);
        EXPECT_FALSE(contains(refusal, "accepted"));
        EXPECT_FALSE(contains(refusal, "hunter2"));
    }
}

TEST(OptionTable, HasNoNameOrLetterTwice) {
    std::set<std::string_view> names;
    std::set<char> letters;
    for (const Option* option : all_options()) {
        EXPECT_TRUE(option->name.empty() || names.insert(option->name).second) << option->name;
        EXPECT_TRUE(option->letter == 0 || letters.insert(option->letter).second) << option->letter;
    }
}

}  // namespace
}  // namespace ccminer::test
