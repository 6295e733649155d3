// search, create2, create3, safe and genesis, and a --scan that is cut short.
#include <fcntl.h>

#include <csignal>
#include <set>

#include "keccak/reference.h"
#include "pow/algorithm.h"
#include "pow/reference.h"
#include "tests/program/program.h"
#include "tests/support/genesis_inputs.h"
#include "tests/support/messages.h"
#include "util/descriptor.h"
#include "util/format.h"
#include "util/pasted_hex.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

constexpr const char* kCreate2 = "create2 -d cpu -t 1 --init-code c0de";
constexpr const char* kShortSearch = "search -d cpu -t 1 --message c0ffee0000 --nonce-bytes 3:2";

std::vector<json::Value> json_lines(std::string_view text) {
    std::vector<json::Value> values;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.empty()) values.push_back(json::parse(line));
    }
    return values;
}

std::string text_at(const json::Value& object, std::string_view key) {
    return std::string(object[key].as_string().value_or(""));
}

TEST(SearchCommand, FindsExactlyTheReferencesNoncesInAnyLayout) {
    std::mt19937 random(6);
    for (const auto& [size, at] :
         {std::pair(2, 0), {76, 7}, {136, 134}, {200, 135}, {300, 3}, {4096, 4094}}) {
        const bool is_sha3 = size == 76;
        Bytes message = random_bytes(random, size);
        const std::size_t width = size > 200 ? 1 : 2;
        const std::vector<json::Value> found = json_lines(
            output_of(formatted("search -d cpu,cpu -t 1 --message 0x{} --nonce-bytes {}:{} {} --mask 0x8100 "
                                "--value 0x100 --zero-bits {} "
                                "--count all --json",
                                to_hex(message), at, width, is_sha3 ? "--sha3" : "", width == 1 ? 1 : 7)));

        std::multiset<std::string> expected;
        for (std::uint32_t nonce = 0; nonce < 1U << (8 * width); ++nonce) {
            const auto field = std::span(message).subspan(at, width);
            store_le(field, nonce);
            const Hash256 digest = is_sha3 ? sha3_256(message) : keccak256(message);
            if (digest[0] >> (width == 1 ? 7 : 1) != 0 || (digest[30] & 0x81) != 1) continue;
            expected.insert(formatted("0x{} 0x{} 0x{}", to_hex(message), to_hex(field), to_hex(digest)));
        }
        std::multiset<std::string> printed;
        for (const json::Value& one : found)
            printed.insert(formatted("{} {} {}", text_at(one, "message"), text_at(one, "nonce"),
                                     text_at(one, "digest")));
        EXPECT_EQ(printed, expected) << size << " bytes";
    }
}

TEST(SearchCommand, ShardsTogetherGiveEachResultOnce) {
    const std::string command = formatted("{} --zero-bits 10 --count all", kShortSearch);
    const auto sorted_lines = [](const std::string& text) {
        const std::vector<std::string_view> lines = split(text, '\n');
        return std::multiset<std::string>(lines.begin(), lines.end());
    };
    std::string parts;
    for (int i = 1; i <= 3; ++i) parts += output_of(formatted("{} --shard {}/3", command, i));
    EXPECT_EQ(sorted_lines(parts), sorted_lines(output_of(command)));
}

TEST(SearchCommand, EndsWithSixIfTheRangeOrTheTimeRunsOut) {
    const Outcome no_range = run_program(formatted("{} --zero-bits 64", kShortSearch));
    EXPECT_EQ(std::pair(no_range.code, no_range.out), std::pair(6, std::string()));
    EXPECT_TRUE(contains(no_range.err, "The range ran out without a result, after 65536 hashes"));
    EXPECT_FALSE(contains(no_range.err, "over a year"));

    const Outcome no_time = run_program(formatted("{} --zero-bits 80 --time-limit 0.01", kCreate2));
    EXPECT_EQ(no_time.code, 6);
    EXPECT_TRUE(contains(no_time.err, "would take over a year"));
}

TEST(SearchCommand, ASeedFixesTheResultsOnAnyDevices) {
    const std::string command = formatted("{} --starts-with abc --count 3", kCreate2);
    EXPECT_EQ(output_of(command + " --seed 9"),
              output_of(command + " --seed 0x9 -d cpu,cpu --simd baseline"));
    EXPECT_NE(output_of(command), output_of(command));
}

TEST(SaltCommands, ASaltThatIsFoundGivesItsAddress) {
    const std::string caller = "0x70997970c51812dc3a010c7d01b50e0d17dc79c8";
    for (const std::string& factory :
         {std::string("create2 --init-code c0de"), "create3 --deployer " + caller,
          std::string("create2 --init-code c0de --createx"), std::string("create3 --createx --chain-id 1")}) {
        const std::string command = formatted("{} --caller {} -d cpu -t 1", factory, caller);
        const json::Value found = json_of(command + " --starts-with aB --ends-with 1 --case-sensitive");
        const std::string address = text_at(found, "address");
        EXPECT_TRUE(address.starts_with("0xaB") && address.ends_with('1')) << address;
        EXPECT_TRUE(text_at(found, "salt").starts_with(caller));
        EXPECT_EQ(output_of(formatted("{} --salt {}", command, text_at(found, "salt"))), address + '\n');
    }
}

TEST(SaltCommands, SayWhatASaltIsFor) {
    const std::string caller = "0x" + std::string(40, '3');
    const Outcome outcome = run_program(
        formatted("{} --createx --chain-id 10 --caller {} --zero-bits 1 --json", kCreate2, caller));
    const std::pair<std::string, json::Value> facts[] = {
        {"factory", "createx"},
        {"deployer", "0xba5Ed099633D3B313e4D5F7bdc1305d3c28ba5Ed"},
        {"init_code_hash", "0x" + to_hex(keccak256(read_hex("c0de")))},
        {"caller", caller},
        {"chain_id", 10}};
    for (const auto& [key, value] : facts) {
        EXPECT_EQ(json::parse(outcome.out)[key], value);
        EXPECT_TRUE(contains(outcome.err, key + ' ' + replace_all(value.dump(), "\"", "")));
    }
}

TEST(SaltCommands, ASafeComesWithItsCallData) {
    const std::string command = formatted(
        "safe --owner {:040} --owner {:040} --threshold 2 -d cpu -t 1 --seed 1 --starts-with 5a,fe", 2, 3);
    const json::Value found = json_of(command);
    const std::string call_data = text_at(found, "call_data");
    EXPECT_TRUE(call_data.starts_with("0x1688f0b9"));
    EXPECT_TRUE(contains(call_data, text_at(found, "salt").substr(2)));
    const Outcome as_text = run_program(command);
    EXPECT_EQ(as_text.out, formatted("salt {}  address {}  call_data {}\n", text_at(found, "salt"),
                                     text_at(found, "address"), call_data));
    EXPECT_FALSE(contains(as_text.err, "overrides"));
    EXPECT_EQ(output_of(replace_all(command, "2 --owner ", "2 ")), as_text.out);
}

TEST(SaltCommands, TakeTheInitCodeInAnyOfItsForms) {
    const ScratchFolder folder;
    const auto address_for = [](const std::string& code) {
        return output_of(formatted("create2 {} --salt {:064}", code, 7));
    };
    const std::string word = std::string(60, '0') + "c0de";
    const std::string expected =
        address_for("--init-code-hash " + to_hex(keccak256(read_hex("6001" + word))));
    EXPECT_EQ(address_for("--init-code @" + folder.write("hex", "0x6001\r\n" + word + "\r\n")), expected);
    EXPECT_EQ(address_for("--constructor-args @" + folder.write("arguments", word) + " --init-code @" +
                          folder.write("json", R"({"bytecode": {"object": "0x6001"}})")),
              expected);
    EXPECT_TRUE(contains(run_program("create2 --zero-bits 1 --init-code @" + folder.path("none")).err,
                         "cannot read the init code file"));
}

TEST(SaltCommands, BestPrintsEachNewRecord) {
    std::size_t record = 0;
    const std::vector<json::Value> found =
        json_lines(output_of(formatted("{} --best leading-zeros --count 3 --seed 1 --json", kCreate2)));
    ASSERT_EQ(found.size(), 3U);
    for (const json::Value& one : found) {
        const std::size_t zeros = text_at(one, "address").substr(2).find_first_not_of('0');
        EXPECT_EQ(one["score"].as_integer(), zeros);
        EXPECT_GT(zeros, std::exchange(record, zeros));
    }
}

TEST(LongSearch, LosesNoResultToASignalAndResumes) {
    const std::string command = formatted("{} --zero-bits 17 --seed 3 --json", kCreate2);
    for (const int signal : {SIGINT, SIGKILL}) {
        const ScratchFolder folder;
        const std::string with_state = formatted("{} --state {}", command, folder.path("state"));
        Program program(with_state + " --count all");
        ASSERT_TRUE(program.prints("}\n{"));
        program.send(signal);
        EXPECT_EQ(program.wait(), signal == SIGINT ? 7 : -1);

        const std::string count = formatted(" --count {}", std::ranges::count(program.out(), '\n') + 3);
        const Outcome resumed = run_program(with_state + count);
        EXPECT_EQ(resumed.code, 0);
        EXPECT_TRUE(contains(resumed.err, "Resuming after"));
        EXPECT_TRUE(resumed.out.starts_with(program.out()));
        EXPECT_EQ(resumed.out, output_of(command + count));
    }
}

/// What the program has kept in the folder that it was given as $XDG_STATE_HOME.
std::string rescued_results(const ScratchFolder& folder) {
    const std::filesystem::directory_iterator file(folder.path("ccminer/results"));
    EXPECT_EQ(file->status().permissions(),
              std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    return file_contents(file->path());
}

TEST(LongSearch, KeepsAResultThatAFullDiskOrAClosedTerminalDoesNotTake) {
    const std::string command = formatted("{} --zero-bits 8 --seed 3", kCreate2);
    const std::string result = output_of(command);
    FileDescriptor window(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    ASSERT_EQ(unlockpt(window.get()), 0);
    const FileDescriptor terminal(open(ptsname(window.get()), O_RDWR | O_NOCTTY | O_CLOEXEC));
    window = FileDescriptor();
    const FileDescriptor full_disk(open("/dev/full", O_WRONLY | O_CLOEXEC));

    for (const int output : {full_disk.get(), terminal.get()}) {
        const ScratchFolder folder;
        const Launch launch{.environment = {"XDG_STATE_HOME=" + folder.path()}, .output_descriptor = output};
        EXPECT_EQ(run_program(command + " --log-file " + folder.path("log"), launch).code, 1);
        EXPECT_EQ(rescued_results(folder), result);
        EXPECT_TRUE(contains(file_contents(folder.path("log")), "Not printed: " + result));
    }
}

TEST(LongSearch, CopiesWhatATerminalTakesToTheLogFile) {
    const std::string command = formatted("{} --zero-bits 8 --seed 3", kCreate2);
    const FileDescriptor window(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    ASSERT_EQ(unlockpt(window.get()), 0);
    const FileDescriptor terminal(open(ptsname(window.get()), O_RDWR | O_NOCTTY | O_CLOEXEC));
    const ScratchFolder folder;
    const Launch launch{.output_descriptor = terminal.get()};
    EXPECT_EQ(run_program(command + " --log-file " + folder.path("log"), launch).code, 0);
    EXPECT_TRUE(contains(file_contents(folder.path("log")), output_of(command)));
}

TEST(LongSearch, KeepsAResultThatWaitsForAFullPipeWhenASignalComes) {
    const ScratchFolder folder;
    int ends[2];
    ASSERT_EQ(pipe2(ends, O_CLOEXEC | O_NONBLOCK), 0);
    const FileDescriptor unread(ends[0]);
    const FileDescriptor full(ends[1]);
    while (write(full.get(), "full", 4) > 0) continue;

    const std::string command = formatted("{} --zero-bits 8 --seed 3", kCreate2);
    Program program(command + " --state " + folder.path("state"),
                    {.environment = {"XDG_STATE_HOME=" + folder.path()}, .output_descriptor = full.get()});
    ASSERT_TRUE(comes_true([&] { return contains(file_contents(folder.path("state")), "address"); }));
    program.send(SIGTERM);
    EXPECT_EQ(program.wait(), 7);
    EXPECT_EQ(rescued_results(folder), output_of(command));
}

TEST(LongSearch, TellsItsExpectedTimeAndServesHttp) {
    Program program(formatted("{} --zero-bits 44 --http 127.0.0.1:0", kCreate2));
    EXPECT_TRUE(program.prints("http://127.0.0.1:"));
    EXPECT_TRUE(program.prints("Expected time at "));
    EXPECT_TRUE(program.prints("--state FILE"));
    EXPECT_EQ(program.out(), "");
}

TEST(LongSearch, AScanKeepsItsHitsAndSaysHowToContinue) {
    const Pow pow{HashFunction::scrypt, 1024};
    const Header header;
    const Target target = Target::from_expected_hashes(50);
    Program program(formatted("-d cpu -t 1 --scan {} --target {} --nonces 1000:4000000000 --json",
                              to_hex(header.bytes()), target.hex()));
    ASSERT_TRUE(program.prints("Expected time at "));
    program.send(SIGINT);
    EXPECT_EQ(program.wait(), 7);

    const json::Value result = json::parse(program.out());
    const auto scanned = static_cast<std::uint64_t>(result["count"].as_integer().value());
    EXPECT_TRUE(contains(program.err(),
                         formatted("To continue: --nonces {}:{}", 1000 + scanned, 4000000000 - scanned)));
    // The end of what it claims to have scanned is where a hit would be lost.
    const std::uint64_t tail = std::min<std::uint64_t>(scanned, 300);
    const NonceRange last{static_cast<std::uint32_t>(1000 + scanned - tail), tail};
    std::vector<std::uint32_t> kept;
    for (const json::Value& nonce : result["nonces"].items()) {
        if (nonce.as_integer() >= last.first) kept.push_back(nonce.as_integer().value());
    }
    EXPECT_GT(scanned, 0U);
    EXPECT_EQ(kept, reference_scan(pow, header, target, last));
}

TEST(SearchBenchmarks, GiveARateWithRecheckedHits) {
    for (const char* command :
         {"search", "create2 --best zero-bytes", "create3 --createx", "safe", "create3 --factory zefram",
          "create2 --starts-with 00000000,c0ffee00", "search --contains c0de --zero-bytes 3"}) {
        const json::Value result = json_of(formatted("{} --benchmark -d cpu -t 1 --time-limit 0.1", command));
        EXPECT_TRUE(std::string_view(command).starts_with(text_at(result, "algo")));
        EXPECT_GT(result["hashes_per_second"].as_number(), 0);
        EXPECT_GT(result["hits_verified"].as_integer(), 0);
    }
}

TEST(SearchOptions, BelongToTheirCommandAlone) {
    EXPECT_TRUE(contains(output_of("create3 --help"), "Usage: ccminer create3"));
    const std::pair<std::string, std::string_view> cases[] = {
        {"create3 --init-code 00", "unknown option --init-code"},
        {"create2 --starts-wiht 00", "did you mean --starts-with?"},
        {"create2 --starts-with 00 --starts-with 11", "given twice"},
        {"create2 --init-code 00 dead", "belongs to no option"},
        {"create2 --init-code 00 --constructor-args Token TKN", "as cast abi-encode prints it"},
        {"search --count 0", "a whole number from 1, or all"},
        {"--benchmark --starts-with 00", "unknown option --starts-with"},
        {"genesis --pubkey " + std::string(64, '1'), "never give a private key"},
        {"genesis --pubkey " + std::string(130, '0'), "this is no public key"},
        {"genesis --pubkey 02" + std::string(64, '0'), "this is no public key"},
        {"genesis --text " + std::string(92, 'a'), "shorten it to 91"},
        {"genesis --bits 504365040", "write it in hex, as 0x1e0ffff0"},
        {"genesis --coinbase 01000000", "this is no coinbase"},
        {"genesis --bits 00000000", "a compact target"},
    };
    for (const auto& [arguments, remedy] : cases) {
        const Outcome outcome = run_program(arguments);
        EXPECT_EQ(outcome.code, 1) << arguments;
        EXPECT_TRUE(contains(outcome.err, remedy));
    }
}

TEST(GenesisCommand, ReproducesVertcoinsFirstBlockFromItsCoinbase) {
    const std::string headline = "01/09/2014 Germany to Help in Disposal of Syrian Chemical Weapons";
    const std::string coinbase =
        formatted("0100000001{:064}ffffffff460002e70341{}ffffffff0100f2052a010000000000000000", 0,
                  to_hex(bytes_of(headline)));
    const std::string command =
        "genesis -d cpu -t 1 -a scrypt:2048 --time 1389311371 --bits 1e0ffff0 --nonce 5749260 --coinbase " +
        coinbase;
    const json::Value block = json_of(command);
    EXPECT_EQ(text_at(block, "merkle_root"),
              "4af38ca0e323c0a5226208a73b7589a52c030f234810cf51e13e3249fc0123e7");
    EXPECT_EQ(block["nonce"].as_integer(), 5749262);
    EXPECT_EQ(block["reward"].as_integer(), 5'000'000'000);
    EXPECT_TRUE(
        contains(run_program(command + " --reward 1").err, "leave out --text, --pubkey and --reward"));
}

TEST(GenesisCommand, MakesABlockThatMeetsItsBitsForEveryAlgorithm) {
    for (const AlgorithmFacts& facts : algorithm_table()) {
        const Algorithm algorithm = Algorithm::parse(facts.name);
        constexpr std::uint32_t kTime = 1367991200;
        if (algorithm.pow_for(algorithm.sample_header(kTime)).n > 1024) continue;
        // It starts at the last nonce, so the time nearly always moves on.
        const json::Value block = json_of(formatted(
            "genesis -d cpu -t 1 -a {} --text Today --pubkey {} --time {} --nonce 4294967295 --bits 2001ffff",
            facts.name, kLitecoinPublicKey, kTime));
        const Header header(read_hex(text_at(block, "header")));
        const Hash256 digest = reference_hash(algorithm.pow_for(header), header);
        EXPECT_TRUE(meets(digest, Target::from_bits(0x2001ffff).value())) << facts.name;
        EXPECT_EQ(text_at(block, "pow_hash"), Target::from_digest(digest).hex());
        EXPECT_EQ(block["nonce"].as_integer(), header.nonce());
        EXPECT_EQ(block["time"].as_integer(), kTime + (header.nonce() == UINT32_MAX ? 0 : 1));
        const Bytes coinbase = read_hex(text_at(block, "coinbase"));
        EXPECT_EQ(facts.coinbase_hash(coinbase), header.fields().merkle_root);
        EXPECT_EQ(load_le32(&coinbase[4]) == header.time(), algorithm.chain().transactions_have_time);
    }
}

}  // namespace
}  // namespace ccminer::test
