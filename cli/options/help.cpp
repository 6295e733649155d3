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

constexpr std::size_t kHelpColumn = 32;
constexpr std::size_t kHelpWidth = 100;

/// The term, and beside it the text, wrapped.
std::string help_entry(std::string_view term, std::string_view text) {
    std::vector<std::string> lines = {formatted("  {}", term)};
    if (lines.back().size() + 2 > kHelpColumn) lines.emplace_back();
    for (const std::string_view word : split(text, ' ')) {
        if (lines.back().size() + 1 + word.size() > kHelpWidth) lines.emplace_back();
        lines.back().resize(std::max(lines.back().size() + 1, kHelpColumn), ' ');
        lines.back() += word;
    }
    return join(lines, "\n") + '\n';
}

std::string sections_help(const std::vector<OptionSection>& sections) {
    std::string text;
    for (const OptionSection& section : sections) {
        text += formatted("\n{}:\n", section.title);
        for (const Option& option : section.options) {
            text += help_entry((option.letter == 0 ? "    " : "") + option_synopsis(option), option.help);
        }
    }
    return text;
}

}  // namespace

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
    std::string text = formatted(
        "ccminer, {}\n\n"
        "Usage: ccminer -a ALGO -o URL -u USER -p PASSWORD [OPTION]...\n"
        "       ccminer --benchmark [-a ALGO] [OPTION]...\n"
        "       ccminer -c FILE\n\nAlgorithms:\n",
        kProgramSummary);
    for (const AlgorithmFacts& facts : algorithm_table()) text += help_entry(facts.name, facts.summary);
    return text + sections_help(option_table());
}

std::string help_text(const Subcommand& subcommand) {
    std::string text = formatted("{}\n\nUsage: ccminer {} {}\n{}\nExamples:\n", subcommand.summary,
                                 subcommand.name, subcommand.synopsis, sections_help(subcommand.sections));
    for (const std::string_view example : subcommand.examples) text += formatted("  {}\n", example);
    return text;
}

std::string version_line() {
    const std::string cuda = cuda_toolkit_version();
    return formatted("ccminer {} ({})", kVersion, cuda.empty() ? "built without CUDA" : "CUDA " + cuda);
}

std::string version_text() {
    return version_line() + "\nAn independent successor to cudaminer and ccminer, under the MIT licence.\n";
}

}  // namespace ccminer
