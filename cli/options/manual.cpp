#include "cli/options/manual.h"

#include <map>

#include "cli/options/help.h"
#include "core/version.h"
#include "pow/algorithm.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::pair<ExitCode, std::string_view> kExitMeanings[] = {
    {ExitCode::ok, "Done, or a time or share limit was reached."},
    {ExitCode::usage, "A bad option, config file or launch config; unwritable output; or the API's quit."},
    {ExitCode::pool_retries, "The retries of every pool are used up."},
    {ExitCode::initialisation, "Memory, a listener or the like failed at the start."},
    {ExitCode::no_device, "There is no such device."},
    {ExitCode::device_fault, "A device failed or gave a wrong result."},
    {ExitCode::signal, "SIGINT or SIGTERM."},
    {ExitCode::watchdog, "A device hung, or none is left. Start the program again."},
};

constexpr std::string_view kManOpening = R"(.SH SYNOPSIS
.B ccminer
\-a \fIALGO\fR \-o \fIURL\fR \-u \fIUSER\fR \-p \fIPASSWORD\fR [\fIOPTION\fR]...
.br
.B ccminer
\-\-benchmark [\-a \fIALGO\fR] [\fIOPTION\fR]...
.br
.B ccminer
\-c \fIFILE\fR
.SH DESCRIPTION
Mines for Stratum pools, or solo for a node, on NVIDIA GPUs and on the CPU.
It takes the command lines of cudaminer and of ccminer 2.3.
Run as
.BR cudaminer ,
it takes that miner's meaning wherever the two disagree.
.PP
A config file is one JSON object whose keys are the long options.
Its key
.B pools
may hold a list of objects, each with
.BR url ", " user ", " pass
and the \-\-pool\- options without that prefix.
)";

constexpr std::string_view kManClosing = R"(.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B XDG_CACHE_HOME
Tuning results are kept in its folder ccminer (default ~/.cache).
.TP
.B XDG_STATE_HOME
Solved blocks wait in its folder ccminer/blocks (default ~/.local/state).
.SH SEE ALSO
.BR nvidia\-smi (1)
)";

std::string replace_all(std::string_view text, char from, std::string_view to) {
    const std::vector<std::string_view> pieces = split(text, from);
    return join(std::vector<std::string>(pieces.begin(), pieces.end()), to);
}

std::string roff(std::string_view text) {
    return replace_all(replace_all(text, '\\', "\\e"), '-', "\\-");
}

std::string man_entry(std::string_view term, std::string_view text) {
    return formatted(".TP\n\\fB{}\\fR\n\\&{}\n", roff(term), roff(text));
}

/// The arguments of compgen that offer an option's values; empty if anything goes.
std::string completion_source(const Option& option) {
    if (option.value == "FILE") return "-f";
    if (option.value == "DIR") return "-d";
    if (option.value.find('|') != std::string_view::npos)
        return formatted("-W '{}'", replace_all(option.value, '|', " "));
    if (option.value != "ALGO") return "";
    std::vector<std::string> names;
    for (const AlgorithmFacts& facts : algorithm_table()) names.emplace_back(facts.name);
    return formatted("-W '{}'", join(names, " "));
}

std::string markdown_row(std::string_view term, std::string_view text) {
    return formatted("| `{}` | {} |\n", replace_all(term, '|', "\\|"), replace_all(text, '|', "\\|"));
}

}  // namespace

std::string man_page() {
    std::string page =
        formatted(".TH CCMINER 1 \"\" \"ccminer {}\" \"User Commands\"\n.SH NAME\nccminer \\- {}\n{}",
                  kVersion, roff(kProgramSummary), kManOpening);
    page += ".SH ALGORITHMS\n";
    for (const AlgorithmFacts& facts : algorithm_table()) page += man_entry(facts.name, facts.summary);
    page += ".SH OPTIONS\n";
    for (const OptionSection& section : option_table()) {
        page += formatted(".SS {}\n", section.title);
        for (const Option& option : section.options) page += man_entry(option_synopsis(option), option.help);
    }
    page += ".SH EXIT STATUS\n";
    for (const auto& [code, meaning] : kExitMeanings)
        page += man_entry(std::to_string(static_cast<int>(code)), meaning);
    return page.append(kManClosing);
}

std::string bash_completion() {
    std::vector<std::string> long_options;
    std::map<std::string, std::vector<std::string>> spellings_by_source;
    for (const Option* option : all_options()) {
        if (!option->name.empty()) long_options.push_back(formatted("--{}", option->name));
        if (option->is_switch() || option->trait == Option::Trait::one_if_alone) continue;
        std::vector<std::string>& spellings = spellings_by_source[completion_source(*option)];
        if (option->letter != 0) spellings.push_back(formatted("-{}", option->letter));
        if (!option->name.empty()) spellings.push_back(long_options.back());
    }
    const auto offer = [](const std::string& source) {
        if (source.empty()) return std::string("COMPREPLY=()");
        return formatted(R"({}mapfile -t COMPREPLY < <(compgen {} -- "$word"))",
                         source.starts_with("-W") ? "" : "compopt -o filenames 2>/dev/null; ", source);
    };
    std::string cases;
    for (const auto& [source, spellings] : spellings_by_source) {
        cases += formatted("    {})\n        {} ;;\n", join(spellings, "|"), offer(source));
    }
    return formatted(R"(# shellcheck shell=bash
# Bash completion for ccminer, from `ccminer --print-completion`.
_ccminer() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} option=${{COMP_WORDS[COMP_CWORD - 1]}}
    # Bash splits --option=value at the equals sign.
    [[ $word == = ]] && word=
    [[ $option == = ]] && option=${{COMP_WORDS[COMP_CWORD - 2]}}
    case $option in
{}    *)
        {} ;;
    esac
}}
complete -F _ccminer ccminer cudaminer
)",
                     cases, offer(formatted("-W '{}'", join(long_options, " "))));
}

std::string markdown_tables() {
    std::string text;
    for (const OptionSection& section : option_table()) {
        text += formatted("### {}\n\n| Option | Meaning |\n|---|---|\n", section.title);
        for (const Option& option : section.options)
            text += markdown_row(option_synopsis(option), option.help);
        text += '\n';
    }
    text += "### Exit codes\n\n| Code | Meaning |\n|---|---|\n";
    for (const auto& [code, meaning] : kExitMeanings)
        text += markdown_row(std::to_string(static_cast<int>(code)), meaning);
    return text;
}

}  // namespace ccminer
