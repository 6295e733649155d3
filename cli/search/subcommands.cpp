#include "cli/search/subcommands.h"

#include "cli/options/config_text.h"
#include "cli/options/settings_builder.h"
#include "cli/options/values.h"
#include "search/search.h"
#include "util/pasted_hex.h"

namespace ccminer {
namespace {

using Text = std::string_view;

/// A second value would silently replace the first, where the user expects both to hold.
template <SearchQuery::Text SearchQuery::*Member>
void set_query_text(SettingsBuilder& builder, Text text) {
    if (builder.search.query.*Member) throw UsageError("it is given twice; give it once");
    builder.search.query.*Member = std::string(text);
}

template <bool SearchQuery::*Member>
void set_query_flag(SettingsBuilder& builder, Text /*unused*/) {
    builder.search.query.*Member = true;
}

void set_init_code(SettingsBuilder& builder, Text text) {
    constexpr std::size_t kMaxArtifactBytes = 256 << 20;
    std::string code(text);
    if (text.starts_with('@')) code = read_text_file(code.substr(1), "init code file", kMaxArtifactBytes);
    set_query_text<&SearchQuery::init_code>(builder, code);
}

void set_result_count(SettingsBuilder& builder, Text text) {
    builder.search.count = to_lower(trim(text)) == "all" ? SearchRequest::kAll : parse_unsigned(trim(text));
    if (builder.search.count.value_or(0) == 0) refuse_value(text, "a whole number from 1, or all");
}

void set_genesis_text(SettingsBuilder& builder, Text text) {
    if (text.size() > GenesisInputs::kMaxText) {
        throw UsageError(formatted("it has {} bytes; shorten it to {}, which is what Bitcoin's rules allow",
                                   text.size(), GenesisInputs::kMaxStandardText));
    }
    builder.search.genesis.text = text;
}

void set_public_key(SettingsBuilder& builder, Text text) {
    const Bytes& key = builder.search.genesis.public_key = read_hex(text);
    if (key.size() != 33 && key.size() != 65) {
        throw UsageError(
            formatted("a public key has 33 or 65 bytes, not {}; never give a private key", key.size()));
    }
}

void set_reward(SettingsBuilder& builder, Text text) {
    const std::optional<std::uint64_t> reward = parse_unsigned(trim(text));
    if (!reward || *reward > INT64_MAX)
        refuse_value(text, "a whole number of the smallest unit, such as 5000000000");
    builder.search.genesis.reward = *reward;
}

void set_genesis_time(SettingsBuilder& builder, Text text) {
    builder.search.genesis.time = read_count(text, 0, UINT32_MAX);
    builder.search.genesis_time_given = true;
}

void set_genesis_bits(SettingsBuilder& builder, Text text) {
    builder.search.genesis.bits = load_be32(read_hex(text, 4, "a compact target").data());
    if (Target::from_bits(builder.search.genesis.bits).value_or(Target{}) == Target{})
        refuse_value(text, "a compact target that is above 0, such as 1e0ffff0");
}

constexpr Option kMessageOptions[] = {
    {"message", 0, "HEX", "What is hashed with Keccak-256, up to 4 KiB, with room for the nonce.",
     set_query_text<&SearchQuery::message>},
    {"nonce-bytes", 0, "OFFSET:LENGTH", "The bytes that may change, counted from 0.",
     set_query_text<&SearchQuery::nonce_bytes>},
    {"sha3", 0, "", "Hash with FIPS 202's SHA3-256, whose padding differs.",
     set_query_flag<&SearchQuery::sha3>},
};

constexpr Option kCodeOptions[] = {
    {"init-code", 0, "HEX|@FILE", "The creation code. A file holds hex or a compiler's JSON artifact.",
     set_init_code},
    {"constructor-args", 0, "HEX", "The ABI-encoded arguments, if the code does not already end with them.",
     set_query_text<&SearchQuery::constructor_args>},
    {"init-code-hash", 0, "HEX", "In place of the code and its arguments: their Keccak-256.",
     set_query_text<&SearchQuery::init_code_hash>},
};

constexpr Option kFactoryOptions[] = {
    {"deployer", 0, "ADDRESS",
     "The factory, which must use the salt as it is. For create2 the default is Foundry's, 0x4e59...956C.",
     set_query_text<&SearchQuery::deployer>},
    {"createx", 0, "", "The factory is CreateX, which hashes the salt first.",
     set_query_flag<&SearchQuery::createx>},
    {"caller", 0, "ADDRESS",
     "Start the salt with this sender, which some factories check against front-running.",
     set_query_text<&SearchQuery::caller>},
    {"chain-id", 0, "N", "With --createx, bind the salt to this chain.",
     set_query_text<&SearchQuery::chain_id>},
    {"salt", 0, "HEX", "In place of a test: print this salt's address.", set_query_text<&SearchQuery::salt>},
};

constexpr Option kTestOptions[] = {
    {"zero-bits", 0, "K", "So many leading zero bits.", set_query_text<&SearchQuery::zero_bits>},
    {"target", 0, "HEX", "At most this big-endian number.", set_query_text<&SearchQuery::target>},
    {"starts-with", 0, "HEX", "These first digits.", set_query_text<&SearchQuery::starts_with>},
    {"ends-with", 0, "HEX", "These last digits.", set_query_text<&SearchQuery::ends_with>},
    {"matching", 0, "PATTERN", "All the digits, with X for any.", set_query_text<&SearchQuery::matching>},
    {"case-sensitive", 0, "", "An address's letters must also match in EIP-55's mixed case.",
     set_query_flag<&SearchQuery::case_sensitive>},
    {"mask", 0, "HEX", "These bits must be as in --value. A short mask stands for the last digits.",
     set_query_text<&SearchQuery::mask>},
    {"value", 0, "HEX", "The bits under --mask.", set_query_text<&SearchQuery::value>},
    {"best", 0, "leading-zeros|zero-bytes", "Print each new record in leading zero digits or in zero bytes.",
     set_query_text<&SearchQuery::best>},
};

constexpr Option kExtentOptions[] = {
    {"count", 0, "N|all", "How many results (default 1, and with --best all).", set_result_count},
    {"seed", 0, "N", "Fixes where the search starts, and so its results (default random).",
     [](SettingsBuilder& d, Text v) { d.search.seed = read_seed(v); }},
    {"shard", 0, "I/N", "Search only part I, from 1, of N disjoint parts.",
     [](SettingsBuilder& d, Text v) { d.search.shard = read_shard(v); }},
    {"state", 0, "FILE", "Keep the position and the results here. The same command resumes from it.",
     [](SettingsBuilder& d, Text v) { d.search.state_file = read_path(v); }},
    {"benchmark", 0, "", "Measure the rate, until --time-limit. It needs no other option.",
     [](SettingsBuilder& d, Text) { d.search.benchmark = true; }},
};

constexpr Option kGenesisOptions[] = {
    {"algo", 'a', "ALGO", "The algorithm (default scrypt).",
     [](SettingsBuilder& d, Text v) { d.algorithm = Algorithm::parse(v); }},
    {"text", 0, "TEXT", "The coinbase's message, by custom a headline.", set_genesis_text},
    {"pubkey", 0, "HEX", "The public key that the reward goes to.", set_public_key},
    {"reward", 0, "N", "In the smallest unit (default 5000000000, which is 50 coins).", set_reward},
    {"time", 0, "UNIX_TIME", "The block's time (default now). It moves on when the nonces run out.",
     set_genesis_time},
    {"bits", 0, "HEX", "The target in its compact form, such as 1e0ffff0.", set_genesis_bits},
    {"nonce", 0, "N", "The first nonce to try (default 0).",
     [](SettingsBuilder& d, Text v) { d.search.genesis.nonce = read_count(v, 0, UINT32_MAX); }},
    {"block-version", 0, "N", "The header's version (default 1).",
     [](SettingsBuilder& d, Text v) { d.search.genesis.version = read_count(v, 0, UINT32_MAX); }},
};

/// The miner's row of that name, perhaps with other words.
Option miners_option(Text name, Text help = "") {
    Option option = *find_option(name);
    if (!help.empty()) option.help = help;
    return option;
}

OptionSection keccak_device_options() {
    static const Option options[] = {
        miners_option("devices", "CUDA indexes, names, all, or cpu (default every GPU, or else the CPU)."),
        miners_option("launch-config"),
        miners_option("intensity"),
        miners_option("interactive"),
        miners_option("no-autotune"),
        miners_option("threads"),
        miners_option("simd")};
    return {"Devices", options};
}

OptionSection running_options() {
    static const Option options[] = {
        miners_option("time-limit", "End after searching this long. Without a result the exit code is 6."),
        miners_option("json", "Print each result as one line of JSON."),
        miners_option("quiet", "No progress and no estimates."),
        miners_option("http"),
        miners_option("max-temp"),
        miners_option("resume-temp"),
        miners_option("watchdog"),
        miners_option("cpu-affinity"),
        miners_option("cpu-priority"),
        miners_option("log-file"),
        miners_option("no-color"),
        miners_option("debug"),
        miners_option("help")};
    return {"Running", options};
}

std::vector<OptionSection> with_puzzle_options(std::vector<OptionSection> sections) {
    sections.insert(sections.end(), {{"Tests, which must all hold", kTestOptions},
                                     {"Extent", kExtentOptions},
                                     keccak_device_options(),
                                     running_options()});
    return sections;
}

template <SearchKind Kind>
ExitCode run_puzzle_of(const Session& session) {
    return run_puzzle(session, Kind);
}

}  // namespace

std::span<const Subcommand> subcommands() {
    static const Subcommand table[] = {
        {"search",
         "--message HEX --nonce-bytes OFFSET:LENGTH [--sha3] TEST",
         "Find a nonce that gives any message a chosen Keccak-256 digest.",
         with_puzzle_options({{"Message", kMessageOptions}}),
         {"ccminer search --message c0ffee0000000000000000 --nonce-bytes 3:8 --zero-bits 24"},
         run_puzzle_of<SearchKind::message>},
        {"create2",
         "(--init-code HEX|@FILE | --init-code-hash HEX) [--deployer ADDRESS | --createx] TEST",
         "Find a salt that gives a contract a chosen CREATE2 address.",
         with_puzzle_options({{"Contract", kCodeOptions}, {"Factory", kFactoryOptions}}),
         {"ccminer create2 --init-code @out/Token.sol/Token.json --starts-with 00000000",
          "ccminer create2 --init-code @hook.hex --mask 3fff --value 00c0",
          "ccminer create2 --init-code @token.hex --best zero-bytes --state token.state"},
         run_puzzle_of<SearchKind::create2>},
        {"create3",
         "(--deployer ADDRESS | --createx) [--caller ADDRESS] TEST",
         "Find a salt that gives any contract a chosen CREATE3 address.",
         with_puzzle_options({{"Factory", kFactoryOptions}}),
         {"ccminer create3 --createx --caller $SENDER --starts-with C0FFEE --case-sensitive"},
         run_puzzle_of<SearchKind::create3>},
        {"genesis",
         "-a ALGO --text TEXT --pubkey HEX --reward N --time T --bits HEX",
         "Make a new chain's first block.",
         {{"Block", kGenesisOptions}, device_options(), running_options()},
         {"ccminer genesis -a scrypt --text 'A headline of today' --pubkey $PUBLIC_KEY --bits 1e0ffff0"},
         run_genesis},
    };
    return table;
}

const Subcommand* find_subcommand(std::string_view name) {
    const auto found = std::ranges::find(subcommands(), name, &Subcommand::name);
    return found == subcommands().end() ? nullptr : &*found;
}

}  // namespace ccminer
