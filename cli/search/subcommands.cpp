#include "cli/search/subcommands.h"

#include <utility>

#include "cli/options/settings_builder.h"
#include "cli/options/text_file.h"
#include "cli/options/values.h"
#include "search/search.h"
#include "util/pasted_hex.h"

namespace ccminer {
namespace {

using Text = std::string_view;

/// The text after an @ names a file, where the option's value says that it may.
void set_search_option(SettingsBuilder& builder, const SearchOption& option, Text text) {
    constexpr std::size_t kMaxArtifactBytes = 256 << 20;
    std::string value(text);
    if (option.value.ends_with("@FILE") && text.starts_with('@')) {
        value =
            read_text_file(value.substr(1), replace_all(option.name, "-", " ") + " file", kMaxArtifactBytes);
    }
    builder.search.query.add(option, value);
}

template <std::size_t... Row>
constexpr std::array<Option, sizeof...(Row)> search_options_for_command_line(std::index_sequence<Row...>) {
    return {Option{kSearchOptions[Row].name, 0, kSearchOptions[Row].value, kSearchOptions[Row].help,
                   [](SettingsBuilder& d, Text v) { set_search_option(d, kSearchOptions[Row], v); },
                   kSearchOptions[Row].may_repeat() ? Option::Trait::adds_items : Option::Trait::none}...};
}

/// Makes a row of the program's option table for each of kSearchOptions.
constexpr std::array kQueryOptions =
    search_options_for_command_line(std::make_index_sequence<std::size(kSearchOptions)>());

void set_result_count(SettingsBuilder& builder, Text text) {
    builder.search.count = to_lower(trim(text)) == "all" ? SearchRequest::kAll : parse_unsigned(trim(text));
    if (builder.search.count.value_or(0) == 0) refuse_value(text, "a whole number from 1, or all");
}

void set_genesis_text(SettingsBuilder& builder, Text text) {
    if (text.size() > GenesisInputs::kMaxText) {
        throw UsageError(formatted(
            "it has {} bytes, so a node would refuse the block; shorten it to {}, or for a chain with other "
            "rules give --coinbase",
            text.size(), GenesisInputs::kMaxText));
    }
    builder.search.genesis.text = text;
}

void set_public_key(SettingsBuilder& builder, Text text) {
    const Bytes& key = builder.search.genesis.public_key = read_hex(text);
    if (key.size() != 33 && key.size() != 65) {
        throw UsageError(
            formatted("a public key has 33 or 65 bytes, not {}; never give a private key", key.size()));
    }
    const bool has_prefix = key.size() == 33 ? key[0] == 2 || key[0] == 3 : key[0] == 4;
    if (!has_prefix || std::ranges::count(ByteView(key).subspan(1, 32), 0) == 32) {
        throw UsageError(
            "this is no public key, which is 02 or 03 and a coordinate, or 04 and both; give a real one, or "
            "for another kind of output give --coinbase");
    }
}

void set_coinbase(SettingsBuilder& builder, Text text) {
    builder.search.genesis.coinbase = read_hex(text);
    static_cast<void>(coinbase_reward(builder.search.genesis.coinbase));
}

void set_reward(SettingsBuilder& builder, Text text) {
    const std::optional<std::uint64_t> reward = parse_unsigned(trim(text));
    if (!reward || *reward > INT64_MAX)
        refuse_value(text, "a whole number of the smallest unit, such as 5000000000");
    builder.search.genesis.reward = *reward;
    builder.search.genesis_reward_given = true;
}

void set_genesis_time(SettingsBuilder& builder, Text text) {
    builder.search.genesis.time = read_count(text, 0, UINT32_MAX);
    builder.search.genesis_time_given = true;
}

// No target of any use has fewer than nine digits in decimal, so eight digits are always hex.
void set_genesis_bits(SettingsBuilder& builder, Text text) {
    if (const auto decimal = parse_unsigned(trim(text)); decimal > 99'999'999U && decimal <= UINT32_MAX)
        throw UsageError(formatted("that is decimal; write it in hex, as 0x{:08x}", *decimal));
    builder.search.genesis.bits = load_be32(read_hex(text, 4, "a compact target").data());
    if (Target::from_bits(builder.search.genesis.bits).value_or(Target{}) == Target{})
        refuse_value(text, "a compact target that is above 0, such as 1e0ffff0");
}

constexpr Option kExtentOptions[] = {
    {"count", 0, "N|all", "The number of results to find (default 1, or all with --best).", set_result_count},
    {"state", 0, "FILE", "Keep the position and the results here. The same command resumes from it.",
     [](SettingsBuilder& d, Text v) { d.search.state_file = read_path(v); }},
    {"fingerprint", 0, "", "Only print the hash by which a state file knows this search.",
     [](SettingsBuilder& d, Text) { d.search.prints_fingerprint = true; }},
    {"benchmark", 0, "", "Measure the rate, until --time-limit. It needs no other option.",
     [](SettingsBuilder& d, Text) { d.search.benchmark = true; }},
};

constexpr Option kGenesisOptions[] = {
    {"algo", 'a', "ALGO", "The algorithm (default scrypt).",
     [](SettingsBuilder& d, Text v) { d.algorithm = Algorithm::parse(v); }},
    {"text", 0, "TEXT", "The coinbase's message, by custom a headline.", set_genesis_text},
    {"pubkey", 0, "HEX", "The public key that the reward goes to.", set_public_key},
    {"reward", 0, "N", "The reward, in the smallest unit (default 5000000000, which is 50 coins).",
     set_reward},
    {"coinbase", 0, "HEX", "The whole coinbase transaction, in place of --text, --pubkey and --reward.",
     set_coinbase},
    {"time", 0, "UNIX_TIME", "The block's time (default now). It moves on when the nonces run out.",
     set_genesis_time},
    {"bits", 0, "HEX", "The target in its compact form, such as 1e0ffff0.", set_genesis_bits},
    {"nonce", 0, "N", "The first nonce to try (default 0).",
     [](SettingsBuilder& d, Text v) { d.search.genesis.nonce = read_count(v, 0, UINT32_MAX); }},
    {"block-version", 0, "N", "The header's version (default 1).",
     [](SettingsBuilder& d, Text v) { d.search.genesis.version = read_count(v, 0, UINT32_MAX); }},
};

/// Returns the miner's option of that name, perhaps with another help text.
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
        miners_option("quiet", "Show no progress and no estimates."),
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

std::vector<OptionSection> puzzle_sections(SearchKind kind) {
    std::vector<OptionSection> sections;
    for (std::size_t row = 0, size = 0; row < kQueryOptions.size(); row += size) {
        const SearchOptionGroup* group = kSearchOptions[row].group;
        size = std::ranges::count(kSearchOptions, group, &SearchOption::group);
        if (group->commands.contains(kind) && group != &kLibraryGroup)
            sections.push_back({group->title, std::span(kQueryOptions).subspan(row, size)});
    }
    sections.insert(sections.end(), {{"Extent", kExtentOptions}, keccak_device_options(), running_options()});
    return sections;
}

template <SearchKind Kind>
Subcommand puzzle_command(Text synopsis, Text summary, const std::vector<Text>& examples) {
    const auto run = [](const Session& session) { return run_puzzle(session, Kind); };
    return {command_name(Kind), synopsis, summary, puzzle_sections(Kind), examples, run};
}

}  // namespace

std::span<const Subcommand> subcommands() {
    static const Subcommand table[] = {
        puzzle_command<SearchKind::message>(
            "--message HEX --nonce-bytes OFFSET:LENGTH [--sha3] CONDITION",
            "Find a nonce that gives any message a chosen Keccak-256 digest.",
            {"ccminer search --message c0ffee0000000000000000 --nonce-bytes 3:8 --zero-bits 24"}),
        puzzle_command<SearchKind::create2>(
            "(--init-code HEX|@FILE | --init-code-hash HEX | --clone ADDRESS) [--factory NAME] "
            "[--deployer ADDRESS] CONDITION",
            "Find a salt that gives a contract a chosen CREATE2 address.",
            {"ccminer create2 --init-code @out/Token.sol/Token.json --starts-with 00000000",
             "ccminer create2 --init-code @hook.hex --hook-flags beforeSwap,afterSwap",
             "ccminer create2 --init-code @token.hex --best zero-bytes --state token.state"}),
        puzzle_command<SearchKind::create3>(
            "(--factory NAME | --deployer ADDRESS) [--caller ADDRESS] CONDITION",
            "Find a salt that gives any contract a chosen CREATE3 address.",
            {"ccminer create3 --createx --caller $SENDER --starts-with C0FFEE --case-sensitive",
             "ccminer create3 --factory zefram --caller $SENDER --starts-with c0ffee,decade"}),
        puzzle_command<SearchKind::safe>(
            "(--owner ADDRESS... --threshold N | --initializer HEX) [--safe-version V] [--l2] "
            "[--chain-id N] CONDITION",
            "Find a salt that gives a Safe multisig a chosen address.",
            {"ccminer safe --owner $ALICE --owner $BOB --threshold 2 --starts-with 5afe"}),
        {"genesis",
         "-a ALGO (--text TEXT --pubkey HEX [--reward N] | --coinbase HEX) [--time UNIX_TIME] --bits HEX",
         "Make a new chain's first block.",
         {{"Block", kGenesisOptions}, device_options(), running_options()},
         {"ccminer genesis -a scrypt --text 'A headline' --pubkey $PUBLIC_KEY --bits 1e0ffff0"},
         run_genesis},
    };
    return table;
}

const Subcommand* find_subcommand(std::string_view name) {
    const auto found = std::ranges::find(subcommands(), name, &Subcommand::name);
    return found == subcommands().end() ? nullptr : &*found;
}

}  // namespace ccminer
