#include <csignal>

#include "pow/algorithm.h"
#include "tests/program/program.h"
#include "tests/support/loopback_pool.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

PoolOptions easy_pool(std::string_view algorithm) {
    PoolOptions options;
    options.algorithm = algorithm;
    options.hashes_per_share = algorithm.starts_with("scrypt") ? 64 : 1 << 14;
    return options;
}

std::string mining_for(const LoopbackPool& pool) {
    return formatted("-d cpu -t 1 --api-bind 0 -o {} -u rig -p x", pool.url());
}

void expect_only_good_shares(const LoopbackPool& pool, std::uint64_t least) {
    const PoolTally tally = pool.tally();
    EXPECT_GE(tally.accepted, least);
    EXPECT_EQ(tally.bad(), 0U);
}

/// Runs a shell command and returns what it prints.
std::string shell_output(const std::string& command) {
    const ScratchFolder folder;
    EXPECT_EQ(std::system(formatted("{} >{}", command, folder.path("out")).c_str()), 0) << command;
    return file_contents(folder.path("out"));
}

/// The port in a log line that reads `OPENING127.0.0.1:PORT`; empty if there is none.
std::string port_after(const std::string& log, const std::string& opening) {
    const std::string lead = opening + "127.0.0.1:";
    const std::size_t at = log.find(lead);
    if (at == std::string::npos) return "";
    const std::string rest = log.substr(at + lead.size());
    return rest.substr(0, rest.find_first_not_of("0123456789"));
}

TEST(Mining, EveryAlgorithmGetsSharesAccepted) {
    for (const AlgorithmFacts& facts : algorithm_table()) {
        const std::string algorithm = facts.name == "scrypt-jane" ? "scrypt-jane:7" : std::string(facts.name);
        SCOPED_TRACE(algorithm);
        const LoopbackPool pool(easy_pool(algorithm));
        const std::string log =
            output_of(formatted("-a {} {} --shares-limit 5", algorithm, mining_for(pool)));
        EXPECT_TRUE(contains(log, "] accepted: 5/5 (diff "));
        EXPECT_TRUE(contains(log, "/s yes!\n"));
        expect_only_good_shares(pool, 5);
    }
}

TEST(Mining, UnderCudaminersNameTakesItsMeaningsAndItsLog) {
    PoolOptions keccak = easy_pool("keccak");
    keccak.factor = 256;
    for (const auto& [name, options] :
         {std::pair{"blake", easy_pool("blakecoin")}, std::pair{"keccak", keccak}}) {
        const LoopbackPool pool(options);
        const Outcome outcome = run_program(
            formatted("-a {} -d cpu -t 1 -i 0 -H 2 -m 1 -o {} -O rig:x --shares-limit 3", name, pool.url()),
            {.name = "cudaminer"});
        EXPECT_EQ(outcome.code, 0);
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(contains(outcome.err, "] accepted: 3/3 (100.00%), "));
        EXPECT_TRUE(contains(outcome.err, " khash/s (yay!!!)\n"));
        EXPECT_TRUE(contains(outcome.err, options.factor ? "difficulty factor 256" : "8 rounds"));
        expect_only_good_shares(pool, 3);
    }
}

TEST(Mining, FailsOverAlongAConfigFilesPoolsWithTwoWorkers) {
    LoopbackPool first(easy_pool("blake"));
    first.set_down(true);
    const LoopbackPool second(easy_pool("keccak"));
    const ScratchFolder folder;
    const json::Value config =
        json::object({{"algo", "blake"},
                      {"user", "rig"},
                      {"pass", "x"},
                      {"devices", "cpu,cpu"},
                      {"threads", 1},
                      {"api-bind", 0},
                      {"retries", 0},
                      {"shares-limit", 20},
                      {"pools", json::array({json::object({{"url", first.url()}}),
                                             json::object({{"url", second.url()}, {"algo", "keccak"}})})}});
    EXPECT_TRUE(contains(output_of("-c " + folder.write("pools.conf", config.dump())), "accepted: 20/20"));
    expect_only_good_shares(second, 20);
}

TEST(Mining, EndsWithTheOldExitCodes) {
    LoopbackPool pool(easy_pool("scrypt"));
    const Outcome no_gpu = run_program("--api-bind 0 -o " + pool.url());
    EXPECT_EQ(no_gpu.code, 4);
    EXPECT_TRUE(contains(no_gpu.err, "-d cpu"));
    EXPECT_EQ(run_program(formatted("{} --api-bind 127.0.0.1:{}", mining_for(pool), pool.port())).code, 3);
    EXPECT_EQ(pool.tally().connections, 0U);
    EXPECT_EQ(run_program(mining_for(pool) + " --time-limit 0.3").code, 0);
    pool.set_down(true);
    EXPECT_EQ(run_program(mining_for(pool) + " -r 1 -R 0.01").code, 2);
}

TEST(Mining, ThePasswordReachesOnlyThePool) {
    PoolOptions options = easy_pool("scrypt");
    options.password = "hunter2";
    const LoopbackPool pool(options);
    Program program(
        formatted("-d cpu -t 1 -b 0 -D -P -o stratum+tcp://rig:hunter2@127.0.0.1:{}", pool.port()));
    ASSERT_TRUE(program.prints("accepted: 1/1"));
    const std::string process_list = file_contents(formatted("/proc/{}/cmdline", program.id()));
    EXPECT_TRUE(contains(process_list, "rig:xxxxxxx@"));
    program.send(SIGTERM);
    EXPECT_EQ(program.wait(), 7);
    EXPECT_TRUE(contains(program.out(), "mining.authorize"));
    EXPECT_FALSE(contains(program.out() + program.err(), "hunter2"));
}

TEST(Mining, ServesRigScriptsAndQuitsWhenAllowedTo) {
    const LoopbackPool pool(easy_pool("blakecoin"));
    Program program(mining_for(pool) +
                    " -a blakecoin -b 127.0.0.1:0 --http 127.0.0.1:0 --api-control --api-allow W:127.0.0.1");
    ASSERT_TRUE(program.prints("accepted: 3/3"));
    const std::string api = port_after(program.out(), "API listening on ");
    const std::string http = port_after(program.out(), "http://");
    ASSERT_FALSE(api.empty() || http.empty()) << program.out();

    const json::Value stats = json::parse(shell_output("examples/rig-stats.sh 127.0.0.1 " + api));
    EXPECT_EQ(stats["algo"].as_string(), "blakecoin");
    EXPECT_GT(stats["khs"].as_number(), 0);
    EXPECT_GE(stats["ar"].items().at(0).as_number(), 3);
    EXPECT_LE(stats["ar"].items().at(0).as_number(), static_cast<double>(pool.tally().accepted));
    EXPECT_EQ(stats["ar"].items().at(1).as_number(), 0);

    const auto ask = [](const std::string& port, std::string_view request) {
        return shell_output(
            formatted(R"(bash -c 'exec 3<>/dev/tcp/127.0.0.1/{}; printf "{}" >&3; cat <&3')", port, request));
    };
    EXPECT_TRUE(contains(ask(http, R"(GET /metrics HTTP/1.0\r\n\r\n)"), "# TYPE ccminer_"));
    EXPECT_TRUE(contains(ask(api, R"(quit\n)"), "bye|"));
    EXPECT_EQ(program.wait(), 1);
}

}  // namespace
}  // namespace ccminer::test
