#include <set>

#include "core/version.h"
#include "pow/algorithm.h"
#include "pow/known_answers.h"
#include "pow/reference.h"
#include "tests/program/program.h"
#include "tests/support/vectors.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

std::string nonce_lines(const std::vector<std::uint32_t>& nonces) {
    std::string lines;
    for (const std::uint32_t nonce : nonces) lines += formatted("{}\n", nonce);
    return lines;
}

TEST(HashCommand, PrintsEachKnownDigestAndNothingElse) {
    for (const AlgorithmFacts& algorithm : algorithm_table()) {
        const KnownAnswer answer = known_answer(algorithm.function);
        EXPECT_EQ(
            output_of(formatted("-d cpu -a {} --hash {}", answer.pow.name(), to_hex(answer.header.bytes()))),
            to_hex(answer.digest) + '\n');
    }
}

TEST(HashCommand, TakesNFromTheHeaderAndFallsBackToTheCpu) {
    const KnownAnswer answer = known_answer(HashFunction::scrypt_jane);
    const Outcome outcome = run_program("--json -a scrypt-jane --hash " + to_hex(answer.header.bytes()));
    EXPECT_EQ(outcome.code, 0);
    EXPECT_TRUE(contains(outcome.err, "the CPU is used"));
    EXPECT_EQ(json::parse(outcome.out)["n"].as_integer(), 32);
    EXPECT_EQ(json::parse(outcome.out)["digest"].as_string(), to_hex(answer.digest));
}

TEST(HashCommand, BlakeHasEightRoundsUnderCudaminersName) {
    const KnownAnswer answer = known_answer(HashFunction::blake256_8);
    EXPECT_EQ(
        run_program("-d cpu -a blake --hash " + to_hex(answer.header.bytes()), {.name = "/bin/cudaminer"})
            .out,
        to_hex(answer.digest) + '\n');
}

TEST(ScanCommand, ListsExactlyTheReferencesHitsUpToTheLastNonce) {
    const Target target = Target::from_expected_hashes(8);
    const NonceRange nonces{UINT32_MAX - 202, 203};
    for (const AlgorithmFacts& algorithm : algorithm_table()) {
        const KnownAnswer answer = known_answer(algorithm.function);
        const std::vector<std::uint32_t> hits = reference_scan(answer.pow, answer.header, target, nonces);
        ASSERT_GT(hits.size(), 1U);
        const std::string scan =
            formatted("-d cpu,cpu -t 1 -a {} --scan {} --nonces {}:{} --target {}", answer.pow.name(),
                      to_hex(answer.header.bytes()), nonces.first, nonces.count, target.hex());
        EXPECT_EQ(output_of(scan), nonce_lines(hits));
        EXPECT_EQ(json_of(scan + " --first")["nonces"], json::array({hits.front()}));
    }
}

TEST(ScanCommand, UsesTheHeadersBitsAndSucceedsWithoutAHit) {
    const Header header = known_answer(HashFunction::keccak256).header;
    const std::string scan = "-d cpu -a keccak --scan " + to_hex(header.bytes());
    EXPECT_EQ(output_of(formatted("{} --nonces {}:1000", scan, header.nonce() - 500)),
              nonce_lines({header.nonce()}));
    EXPECT_EQ(output_of(formatted("{} --nonces {}:500", scan, header.nonce() - 500)), "");
    EXPECT_EQ(output_of(scan + " --nonces 0:0"), "");

    const Outcome bad_bits = run_program("-d cpu --scan " + std::string(160, 'f'));
    EXPECT_EQ(bad_bits.code, 1);
    EXPECT_TRUE(contains(bad_bits.err, "--target"));
}

TEST(ScanCommand, SolvesPublishedHeaders) {
    const std::vector<HeaderVector> vectors = header_vectors(2048);
    if (vectors.empty()) GTEST_SKIP() << kNoVectors;
    for (const HeaderVector& vector : vectors) {
        if (!vector.real) continue;
        const std::uint32_t nonce = vector.header.nonce();
        EXPECT_EQ(
            output_of(formatted("-d cpu -t 1 -a {} --scan {} --nonces {}:9", vector.pow.name(),
                                to_hex(vector.header.with_nonce(0).bytes()), nonce - std::min(nonce, 8U))),
            nonce_lines({nonce}))
            << vector.label;
    }
}

TEST(BenchmarkCommand, GivesOneJsonObjectForScrypt) {
    const json::Value result = json_of("--benchmark -d cpu -t 1 -b 0 --time-limit 1");
    EXPECT_EQ(result["algo"].as_string(), "scrypt");
    EXPECT_EQ(result["n"].as_integer(), 1024);
    EXPECT_EQ(result["hardware_errors"].as_integer(), 0);
    EXPECT_TRUE(result["hits_verified"].as_integer());
    const double hashes = result["hashes"].as_number().value_or(0);
    EXPECT_GT(hashes, 0);
    EXPECT_NEAR(
        result["hashes_per_second"].as_number().value_or(0) * result["seconds"].as_number().value_or(0),
        hashes, 1);
    ASSERT_EQ(result["devices"].size(), 1U);
    for (const char* key : {"name", "launch_config", "lookup_gap", "hashes_per_second", "memory_bytes"}) {
        EXPECT_TRUE(result["devices"].items().front().contains(key)) << key;
    }
}

TEST(BenchmarkCommand, KeepsCcminersStreams) {
    const Outcome outcome = run_program("--benchmark -a keccak -d cpu -t 1 -b 0 --time-limit 0.3");
    EXPECT_EQ(outcome.code, 0);
    EXPECT_TRUE(contains(outcome.out, "] Benchmark: "));
    EXPECT_FALSE(contains(outcome.out, "\033"));
    EXPECT_GT(parse_unsigned(trim(outcome.err)).value_or(0), 0U) << outcome.err;
}

TEST(BenchmarkCommand, MeasuresEachAlgorithmInTurn) {
    const std::string out = output_of("--benchmark -d cpu -t 1 -b 0 --time-limit 0.2");
    const std::size_t table = out.find("\nAlgorithm ");
    ASSERT_NE(table, std::string::npos) << out;
    for (const AlgorithmFacts& facts : algorithm_table())
        EXPECT_TRUE(contains(out.substr(table), facts.name));
}

TEST(SelfTestCommand, ChecksEveryFunctionAndEverySimdLevel) {
    const json::Value result = json_of("--self-test -d cpu -t 1 --simd baseline");
    EXPECT_EQ(result["ok"].as_bool(), true);
    std::multiset<std::string_view> checked;
    for (const json::Value& check : result["devices"].items().at(0)["checks"].items())
        checked.insert(split(check["algo"].as_string().value(), ':').front());
    for (const PowFunction& function : pow_functions())
        EXPECT_TRUE(checked.contains(function.name)) << function.name;

    const std::size_t levels = json_of("--ndevs")["cpu"]["simd"].size();
    EXPECT_GT(levels, 0U);
    EXPECT_TRUE(contains(output_of("--self-test -d cpu -a blake"),
                         formatted("{0} of {0} checks agree", levels * checked.count("blake"))));
}

TEST(ListKernelsCommand, AnswersForACapabilityWithoutAGpu) {
    const json::Value result = json_of("--list-kernels --compute-capability 6.1");
    EXPECT_EQ(result["default"].as_string(), "T");
    std::string usable;
    for (const json::Value& kernel : result["kernels"].items()) {
        for (const char* key : {"class", "min_capability", "max_warps", "threads_per_hash"}) {
            EXPECT_TRUE(kernel.contains(key)) << key;
        }
        if (kernel["usable"].as_bool() == true) usable += kernel["letter"].as_string().value_or("?");
    }
    EXPECT_TRUE(contains(usable, "K"));
    EXPECT_FALSE(contains(usable, "A"));
    EXPECT_EQ(json_of("--list-kernels --compute-capability 6.1 -a scrypt-jane:14")["default"].as_string(),
              "t");
    EXPECT_TRUE(
        contains(output_of("--list-kernels --compute-capability 9.0 -l Y32x8"), "-l K32x8 is within"));
    EXPECT_TRUE(contains(output_of("--list-kernels"), "AmpereKernel"));
}

TEST(DryRunCommand, ShowsTheSettingsWithoutPasswordsOrADevice) {
    const std::string options =
        "--dry-run -d 7 -a scrypt:10 -l K32x8,auto -o stratum+tcp://rig:hunter2@127.0.0.1:1 -x "
        "u:hunter2@127.0.0.1:2";
    const json::Value result = json_of(options);
    EXPECT_EQ(result["algo"].as_string(), "scrypt");
    EXPECT_EQ(result["n"].as_integer(), 2048);
    EXPECT_EQ(result["launch_config"], json::array({"K32x8", "auto"}));
    EXPECT_EQ(result["pools"].items().at(0)["url"].as_string(), "stratum+tcp://127.0.0.1:1");
    EXPECT_EQ(result["pools"].items().at(0)["user"].as_string(), "rig");
    const std::string text = output_of(options);
    EXPECT_TRUE(contains(text, "pools[0].user"));
    EXPECT_FALSE(contains(result.dump() + text, "hunter2"));
}

TEST(SmallCommands, PrintTheirTexts) {
    const std::pair<std::string, std::string> cases[] = {
        {"--version", formatted("ccminer {}", kVersion)},
        {"--help", "-l, --launch-config LIST"},
        {"--print-man", "\\-\\-launch\\-config"},
        {"--print-completion", "complete -F _ccminer ccminer cudaminer"},
        {"-n", "CPU: "},
        {"--cputest", to_hex(reference_hash({HashFunction::keccak256}, Header()))},
    };
    for (const auto& [options, text] : cases) EXPECT_TRUE(contains(output_of(options), text));
    EXPECT_EQ(json_of("--autotune -d cpu")["devices"], json::array());
}

TEST(ExitCodes, TellTheKindOfFailure) {
    const std::tuple<std::string, int, std::string> cases[] = {
        {"--benchmrak", 1, "did you mean --benchmark?"},
        {"-a keccak", 1, "no pool was given"},
        {"--benchmark -d cpu --simd mmx", 1, "mmx"},
        {"--benchmark -d cpu --log-file /dev/null/log", 1, "cannot open the log file"},
        {"--list-kernels --compute-capability 9.0 -l F32x17", 1, "16"},
        {"--list-kernels --compute-capability 7.5 -l A", 1, "8.0"},
        {"--benchmark -d 0 -b 0", 4, "there is no device '0'"},
    };
    for (const auto& [options, code, message] : cases) {
        const Outcome outcome = run_program(options);
        EXPECT_EQ(outcome.code, code) << options;
        EXPECT_TRUE(contains(outcome.err, message));
    }
}

}  // namespace
}  // namespace ccminer::test
