#include "cli/options/help.h"

#include <algorithm>

#include "cli/search/subcommands.h"
#include "core/version.h"
#include "gpu/gpu.h"
#include "pow/algorithm.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::size_t kHelpColumn = 28;
constexpr std::size_t kHelpWidth = 80;

constexpr Example kExamples[] = {
    {"Find a salt for a contract address that starts with c0ffee:",
     "ccminer create2 --init-code @out/Token.sol/Token.json --starts-with c0ffee"},
    {"Mine for a pool:", "ccminer -a scrypt -o stratum+tcp://HOST:PORT -u WALLET.WORKER -p x"},
    {"Mine solo, for your own node:",
     "ccminer -a scrypt -o http://127.0.0.1:9332 -O USER:PASS --coinbase-addr ADDR"},
    {"Measure the rate of each algorithm:", "ccminer --benchmark"},
};

/// The options that most miners need, each with a shorter text than the option table has.
constexpr std::pair<std::string_view, std::string_view> kCommonOptions[] = {
    {"algo", "One of the algorithms below."},
    {"url", "A pool or a node. Each further -o is a backup."},
    {"user", "The login, often a wallet and a worker name."},
    {"pass", "The password, which most pools ignore."},
    {"devices", "Such as 0,1 or cpu (default every GPU)."},
    {"config", "Read options from a JSON file."},
    {"max-temp", "Pause a GPU above this temperature."},
    {"http", "Serve a status page."},
};

/// Returns `opening` followed by `text`, which is wrapped so that each of its lines starts at `column`.
std::string wrapped(std::string opening, std::string_view text, std::size_t column) {
    std::vector<std::string> lines = {std::move(opening)};
    for (const std::string_view word : split(text, ' ')) {
        if (lines.back().size() + 1 + word.size() > kHelpWidth) lines.emplace_back();
        lines.back().resize(std::max(lines.back().size() + 1, column), ' ');
        lines.back() += word;
    }
    return join(lines, "\n") + '\n';
}

/// Returns a term with its text beside it, or beneath it if the term is long.
std::string help_entry(std::string_view term, std::string_view text) {
    const std::string opening = formatted("  {}", term);
    if (opening.size() + 2 <= kHelpColumn) return wrapped(opening, text, kHelpColumn);
    return opening + '\n' + wrapped("", text, kHelpColumn);
}

std::string option_entry(const Option& option, std::string_view text) {
    return help_entry((option.letter == 0 ? "    " : "") + option_synopsis(option), text);
}

std::string sections_help(const std::vector<OptionSection>& sections) {
    std::string text;
    for (const OptionSection& section : sections) {
        text += formatted("\n{}:\n", section.title);
        for (const Option& option : section.options) text += option_entry(option, option.help);
    }
    return text;
}

}  // namespace

std::span<const Example> usage_examples() {
    return kExamples;
}

std::string option_synopsis(const Option& option) {
    std::vector<std::string> spellings;
    if (option.letter != 0) spellings.push_back(formatted("-{}", option.letter));
    if (!option.name.empty()) spellings.push_back(formatted("--{}", option.name));
    if (option.is_switch()) return join(spellings, ", ");
    return option.trait == Option::Trait::one_if_alone
               ? formatted("{} [{}]", join(spellings, ", "), option.value)
               : formatted("{} {}", join(spellings, ", "), option.value);
}

std::string overview_text() {
    std::string text =
        "Usage: ccminer COMMAND OPTION...    to search\n"
        "       ccminer OPTION...            to mine, or to measure and check devices\n"
        "\nCommands:\n";
    for (const Subcommand& subcommand : subcommands())
        text += formatted("  {:9} {}\n", subcommand.name, subcommand.summary);
    text += "\nExamples:\n";
    for (const auto& [purpose, line] : kExamples) text += formatted("  {}\n    {}\n", purpose, line);
    return text + "\n'ccminer help COMMAND' lists a command's options, 'ccminer --help' all others.";
}

std::string help_text() {
    std::string text =
        formatted("ccminer, {}\n\n{}\n\nCommon options for mining:\n", kProgramSummary, overview_text());
    for (const auto& [name, words] : kCommonOptions) text += option_entry(*find_option(name), words);
    text += "\nAlgorithms:\n";
    for (const AlgorithmFacts& facts : algorithm_table()) text += help_entry(facts.name, facts.summary);
    return text + sections_help(option_table());
}

std::string help_text(const Subcommand& subcommand) {
    const std::string usage = formatted("Usage: ccminer {}", subcommand.name);
    std::string text = formatted("{}\n\n{}\nExamples:\n", subcommand.summary,
                                 wrapped(usage, subcommand.synopsis, usage.size() + 1));
    for (const std::string_view example : subcommand.examples) text += formatted("  {}\n", example);
    return text + sections_help(subcommand.sections);
}

std::string version_line() {
    const std::string cuda = cuda_toolkit_version();
    return formatted("ccminer {} ({})", kVersion, cuda.empty() ? "built without CUDA" : "CUDA " + cuda);
}

std::string version_text() {
    return version_line() + "\nAn independent successor to cudaminer and ccminer, under the MIT licence.\n";
}

}  // namespace ccminer
