#include "cli/options/completion.h"

#include <map>

#include "cli/search/subcommands.h"
#include "cpu/levels.h"
#include "kernels/kernel_table.h"
#include "pow/algorithm.h"
#include "search/factories.h"
#include "search/hook_flags.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The part of the script that does not depend on the options. Each function completes its caller's $word.
constexpr std::string_view kCompletionHelpers = R"sh(# shellcheck shell=bash
# Bash completion for ccminer, from `ccminer --print-completion`.

# Offers the given words. If the value is a list with commas, only its last item is completed.
_ccminer_words() {
    local last=${word##*,}
    mapfile -t COMPREPLY < <(compgen -P "${word%"$last"}" -W "$*" -- "$last")
}

_ccminer_paths() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen "$1" -- "$word")
}

# The driver's files give the number of cards at once, where starting CUDA would take seconds.
_ccminer_devices() {
    local cards=(/dev/nvidia[0-9]*)
    _ccminer_words "${!cards[@]}" all cpu
}
)sh";

template <class Rows, class Name>
std::string offer_words(const Rows& rows, Name name, std::string_view first = "") {
    std::string command = formatted("_ccminer_words{}{}", first.empty() ? "" : " ", first);
    for (const auto& row : rows) command += formatted(" {}", std::invoke(name, row));
    return command;
}

/// Returns the bash command that offers an option's values.
std::string offer_values(const Option& option) {
    if (option.name == "devices") return "_ccminer_devices";
    if (option.name == "launch-config") return offer_words(kernel_table(), &KernelTraits::letter, "auto");
    if (option.name == "simd") return offer_words(simd_levels(), &SimdLevel::name);
    if (option.name == "factory") return offer_words(factories(), &Factory::name);
    if (option.name == "hook-flags") return offer_words(kHookFlags, std::identity());
    if (option.value == "ALGO") return offer_words(algorithm_table(), &AlgorithmFacts::name);
    if (option.value == "COIN")
        return offer_words(kNamedChains, [](const Chain* chain) { return to_lower(chain->name); });
    if (option.value == "FILE") return "_ccminer_paths -f";
    if (option.value == "DIR") return "_ccminer_paths -d";
    // A value such as "N|all" lists its choices. One in capitals stands for any text, and is not offered.
    std::vector<std::string_view> choices = split(option.value, '|');
    std::erase_if(choices, [](std::string_view choice) { return to_lower(choice) != choice; });
    return choices.empty() ? "COMPREPLY=()" : offer_words(choices, std::identity());
}

/// Returns the `case` branch that completes a line whose first argument matches `pattern`.
std::string completion_branch(std::string_view pattern, const std::vector<OptionSection>& sections) {
    std::vector<std::string> long_options;
    std::map<std::string, std::vector<std::string>> spellings_by_offer;
    for (const Option* option : all_options(sections)) {
        if (!option->name.empty()) long_options.push_back(formatted("--{}", option->name));
        if (option->is_switch() || option->trait == Option::Trait::one_if_alone) continue;
        std::vector<std::string>& spellings = spellings_by_offer[offer_values(*option)];
        if (option->letter != 0) spellings.push_back(formatted("-{}", option->letter));
        if (!option->name.empty()) spellings.push_back(long_options.back());
    }
    std::string text = formatted("    {})\n        case $option in\n", pattern);
    for (const auto& [offer, spellings] : spellings_by_offer) {
        text += formatted("        {}) {} ;;\n", join(spellings, "|"), offer);
    }
    return text + formatted("        *) _ccminer_words \"$commands\" {} ;;\n        esac ;;\n",
                            join(long_options, " "));
}

}  // namespace

std::string bash_completion() {
    std::vector<std::string> names;
    std::string branches;
    for (const Subcommand& subcommand : subcommands()) {
        names.emplace_back(subcommand.name);
        branches += completion_branch(subcommand.name, subcommand.sections);
    }
    return formatted(R"sh({0}
_ccminer() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} option=${{COMP_WORDS[COMP_CWORD - 1]}} first='' commands=''
    if ((COMP_CWORD == 1)); then commands='{1} help'; else first=${{COMP_WORDS[1]}}; fi
    # Bash splits --option=value at the equals sign.
    [[ $word == = ]] && word=
    [[ $option == = ]] && option=${{COMP_WORDS[COMP_CWORD - 2]}}
    case $first in
    help) _ccminer_words {1} ;;
{2}{3}    esac
}}
complete -F _ccminer ccminer cudaminer
)sh",
                     kCompletionHelpers, join(names, " "), branches, completion_branch("*", option_table()));
}

}  // namespace ccminer
