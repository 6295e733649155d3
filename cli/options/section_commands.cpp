// The general options, and those that choose a command other than mining, such as --benchmark.
#include "cli/options/option.h"
#include "cli/options/settings_builder.h"
#include "cli/options/values.h"
#include "util/error.h"
#include "util/pasted_hex.h"

namespace ccminer {
namespace {

using Text = std::string_view;

void set_algorithm(SettingsBuilder& builder, Text text) {
    const std::string name = to_lower(trim(text));
    builder.algorithm_given = true;
    builder.every_algorithm = name == "all" || name == "auto";
    if (!builder.every_algorithm) builder.algorithm = builder.algorithm_named(trim(text));
}

void set_personality(SettingsBuilder& builder, Text text) {
    const std::string name = to_lower(trim(text));
    if (name != "cudaminer" && name != "ccminer") refuse_value(text, "cudaminer or ccminer");
    builder.personality = name == "cudaminer" ? Personality::cudaminer : Personality::ccminer;
}

void set_affinity(SettingsBuilder& builder, Text text) {
    const std::string mask = to_lower(trim(text));
    if (mask == "-1") return;  // This is the default of ccminer 2.3, and means every processor.
    const std::optional<std::uint64_t> bits =
        mask.starts_with("0x") ? parse_unsigned(hex_digits(mask), 16)
                               : parse_unsigned(mask.substr(mask.starts_with('+') ? 1 : 0));
    if (bits.value_or(0) == 0) refuse_value(text, "a mask of processors, such as 0x3 for the first two");
    builder.process.affinity_mask = bits;
}

template <Command Chosen>
void choose(SettingsBuilder& builder, Text /*unused*/) {
    builder.choose(Chosen);
}

template <Command Chosen>
void choose_with_header(SettingsBuilder& builder, Text hex) {
    builder.choose(Chosen);
    builder.header = Header::parse(hex_digits(hex));
}

void set_nonces(SettingsBuilder& builder, Text text) {
    const std::vector<Text> parts = split(text, ':');
    const std::optional<std::uint64_t> first = parse_unsigned(trim(parts.front()));
    const std::optional<std::uint64_t> count = parse_unsigned(trim(parts.back()));
    if (parts.size() != 2 || !first || !count)
        refuse_value(text, "FIRST:COUNT in decimal, such as 0:1000000");
    if (*first >= kNonceCount || *count > kNonceCount - *first) {
        throw UsageError(
            formatted("the range passes the last nonce; keep FIRST below {0} and FIRST + COUNT "
                      "at most {0}",
                      kNonceCount));
    }
    builder.nonces = NonceRange{static_cast<std::uint32_t>(*first), *count};
}

void set_target(SettingsBuilder& builder, Text text) {
    builder.target = Target::from_hex(to_hex(read_hex(text, sizeof(Hash256), "a target")));
}

constexpr Option kGeneralOptions[] = {
    {"algo", 'a', "ALGO", "The algorithm (default scrypt).", set_algorithm},
    {"coin", 0, "COIN",
     "yacoin, verium, litecoin, dogecoin or fjarcode: sets the algorithm, the chain's rules and the node's "
     "default port.",
     [](SettingsBuilder& builder, Text text) { builder.coin = builder.given(text); }},
    {"config", 'c', "FILE",
     "Read a JSON config file. It is applied after the command line, so it wins, and the log says where.",
     [](SettingsBuilder&, Text) { throw UsageError("a config file cannot name another; give -c for each"); },
     Option::Trait::names_a_config},
    {"personality", 0, "cudaminer|ccminer",
     "Take that miner's meaning wherever the two disagree. Running the program as cudaminer does the same.",
     set_personality, Option::Trait::applied_first},
    {"background", 'B', "", "Detach from the terminal. Use it with --log-file or --syslog.",
     [](SettingsBuilder& builder, Text) { builder.process.background = true; }},
    {"cpu-affinity", 0, "MASK", "Run only on these processors, such as 0x3.", set_affinity},
    {"cpu-priority", 0, "N", "From 0 (idle) through 2 (normal) to 5 (highest).",
     [](SettingsBuilder& builder, Text text) { builder.process.priority = read_count(text, 0, 5); }},
    {"help", 'h', "", "Show the options.", choose<Command::help>},
    {"version", 'V', "", "Show the version.", choose<Command::version>},
};

constexpr Option kCommandOptions[] = {
    {"benchmark", 0, "",
     "Measure the rate without a pool. Without -a or --json, measure each algorithm in turn.",
     choose<Command::benchmark>},
    {"hash", 0, "HEADER", "Print the digest of a header of 160 or 168 hex digits, in raw byte order.",
     choose_with_header<Command::hash>},
    {"scan", 0, "HEADER", "Print every nonce whose digest is at most the target, ascending.",
     choose_with_header<Command::scan>},
    {"nonces", 0, "FIRST:COUNT", "The range for --scan (default all 2^32).", set_nonces},
    {"target", 0, "HEX", "The target for --scan, 64 big-endian digits (default the header's own bits).",
     set_target},
    {"first", 0, "", "End --scan at the lowest hit.",
     [](SettingsBuilder& builder, Text) { builder.first_only = true; }},
    {"self-test", 0, "", "Check each kernel, algorithm and option against the reference.",
     choose<Command::self_test>},
    {"autotune", 0, "", "Tune afresh, print the ranking and store the winner.", choose<Command::autotune>},
    {"exhaustive", 0, "", "Make --autotune try every config, however long it takes, and store nothing.",
     [](SettingsBuilder& builder, Text) { builder.exhaustive = true; }},
    {"list-kernels", 0, "", "Show the kernel letters and the card's default, and check -l.",
     choose<Command::list_kernels>},
    {"compute-capability", 0, "M.m", "Make --list-kernels answer for such a card. Needs no GPU.",
     [](SettingsBuilder& builder, Text text) { builder.capability = ComputeCapability::parse(trim(text)); }},
    {"ndevs", 'n', "", "List the devices.", choose<Command::list_devices>},
    {"cputest", 0, "", "Print each algorithm's reference digest of a zero header.",
     choose<Command::cpu_test>},
    {"dry-run", 0, "", "Show the resolved settings. Touches neither GPU nor network.",
     [](SettingsBuilder& builder, Text) { builder.dry_run = true; }},
    {"json", 0, "", "Print the result as one JSON value.",
     [](SettingsBuilder& builder, Text) { builder.json = true; }},
    {"print-man", 0, "", "Print the man page.", choose<Command::print_man>},
    {"print-completion", 0, "", "Print the bash completion.", choose<Command::print_completion>},
    {"print-options", 0, "", "Print the options as Markdown tables.", choose<Command::print_options>},
};

}  // namespace

OptionSection general_options() {
    return {"General", kGeneralOptions};
}

OptionSection command_options() {
    return {"Measuring and checking", kCommandOptions};
}

}  // namespace ccminer
