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
    {"Mine for a pool:", "ccminer -a scrypt -o stratum+tcp://HOST:PORT -u WALLET.WORKER -p x"},
    {"Mine solo, for your own node:",
     "ccminer -a scrypt -o http://127.0.0.1:9332 -O USER:PASS --coinbase-addr ADDR"},
    {"Measure the rate of each algorithm:", "ccminer --benchmark"},
    {"See how a config file is read:", "ccminer -c rig.conf --dry-run"},
};

/// Long option and a few words, so that these and the examples fit a screen of 24 lines.
constexpr std::pair<std::string_view, std::string_view> kCommonOptions[] = {
    {"algo", "The algorithm; they are listed below."},
    {"url", "A pool or a node. Each further -o is a backup."},
    {"user", "The login, often a wallet and a worker name."},
    {"pass", "Its password."},
    {"devices", "Such as 0,1 or cpu (default every GPU)."},
    {"config", "Read options from a JSON file."},
    {"max-temp", "Pause a GPU above this temperature."},
    {"http", "Serve a status page."},
};

/// The opening, and then the text, which starts at `column` in each of its lines.
std::string wrapped(std::string opening, std::string_view text, std::size_t column) {
    std::vector<std::string> lines = {std::move(opening)};
    for (const std::string_view word : split(text, ' ')) {
        if (lines.back().size() + 1 + word.size() > kHelpWidth) lines.emplace_back();
        lines.back().resize(std::max(lines.back().size() + 1, column), ' ');
        lines.back() += word;
    }
    return join(lines, "\n") + '\n';
}

/// The term, and the text beside it, or beneath a long one.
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

std::string first_screen() {
    std::string text =
        formatted("ccminer, {}\n\nUsage: ccminer [COMMAND] OPTION...\n\nExamples:\n", kProgramSummary);
    for (const auto& [purpose, line] : kExamples) text += formatted("  {}\n    {}\n", purpose, line);
    text += "\nCommon options:\n";
    for (const auto& [name, words] : kCommonOptions) text += option_entry(*find_option(name), words);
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

std::string help_text() {
    std::string text = first_screen() + "\nAlgorithms:\n";
    for (const AlgorithmFacts& facts : algorithm_table()) text += help_entry(facts.name, facts.summary);
    text += "\nCOMMAND is one of these; ccminer COMMAND --help lists its own options:\n";
    for (const Subcommand& subcommand : subcommands())
        text += help_entry(subcommand.name, subcommand.summary);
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
