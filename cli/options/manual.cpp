#include "cli/options/manual.h"

#include "cli/options/help.h"
#include "cli/search/subcommands.h"
#include "core/version.h"
#include "pow/algorithm.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::pair<ExitCode, std::string_view> kExitMeanings[] = {
    {ExitCode::ok, "The work is done, or a time or share limit was reached."},
    {ExitCode::usage,
     "An option, config file or launch config is bad, the output cannot be written, or the API got quit."},
    {ExitCode::pool_retries, "The retries of every pool are used up."},
    {ExitCode::initialisation, "Something failed at the start, such as an allocation or a listening socket."},
    {ExitCode::no_device, "There is no such device."},
    {ExitCode::device_fault, "A device failed or gave a wrong result."},
    {ExitCode::no_result, "A search ran out of nonces or of time without a result."},
    {ExitCode::signal, "SIGINT or SIGTERM ended the run."},
    {ExitCode::watchdog,
     "A device hung or was lost under --supervised, or the last device failed. Start the program again."},
};

constexpr std::string_view kManOpening = R"(.SH SYNOPSIS
.B ccminer
\fICOMMAND\fR \fIOPTION\fR...
.br
.B ccminer
\-a \fIALGO\fR \-o \fIURL\fR \-u \fIUSER\fR \-p \fIPASSWORD\fR [\fIOPTION\fR]...
.br
.B ccminer
\-c \fIFILE\fR
.br
.B ccminer
\-\-benchmark [\-a \fIALGO\fR] [\fIOPTION\fR]...
.br
.B ccminer
help [\fICOMMAND\fR]
.SH DESCRIPTION
With a command, ccminer searches: for a salt that gives a contract or a Safe a chosen address,
for a nonce that gives a message a chosen Keccak\-256 digest, or for the first block of a new chain.
.PP
Without a command, it mines scrypt, scrypt\-jane, Keccak, SHA\-3 or BLAKE, for Stratum pools or solo for a node.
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
.BR ALL_PROXY ", " NO_PROXY
The proxy for pools if \-x is not given, and the hosts that are reached without it.
.TP
.B NO_COLOR
Turns colour off.
.TP
.B XDG_CACHE_HOME
Tuning results are kept in its folder ccminer (default ~/.cache).
.TP
.B XDG_STATE_HOME
Solved blocks wait in its folder ccminer/blocks (default ~/.local/state).
.SH FILES
.TP
.I ccminer.conf
In the program's own folder: the config file that is read when neither \-o nor \-c is given.
.TP
.I /etc/ccminer/ccminer.conf
The config file of the systemd unit.
.TP
.I ~/.cache/ccminer/tuning.json
Tuning results. Without it the cards are tuned afresh.
.TP
.I ~/.local/state/ccminer/blocks/
Solved blocks that no node has answered yet (\-\-block\-dir). The next run sends them.
.TP
.I ~/.local/state/ccminer/results/
Results of searches that standard output did not take, such as after a terminal has closed.
.SH SEE ALSO
.BR nvidia\-smi (1)
)";

std::string roff(std::string_view text) {
    return replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string man_entry(std::string_view term, std::string_view text) {
    return formatted(".TP\n\\fB{}\\fR\n\\&{}\n", roff(term), roff(text));
}

std::string man_example(std::string_view command_line) {
    return formatted(".IP\n\\fB{}\\fR\n", roff(command_line));
}

std::string man_options(const OptionSection& section) {
    std::string text;
    for (const Option& option : section.options) text += man_entry(option_synopsis(option), option.help);
    return text;
}

std::string man_commands() {
    std::string text =
        ".SH COMMANDS\nA command is the first argument. It takes only the options under COMMAND OPTIONS.\n";
    for (const Subcommand& subcommand : subcommands())
        text += man_entry(formatted("{} {}", subcommand.name, subcommand.synopsis), subcommand.summary);
    return text;
}

/// The commands have most sections in common, so each is printed once, with the commands that have it.
std::string man_command_options() {
    std::vector<std::pair<OptionSection, std::vector<std::string>>> sections;
    for (const Subcommand& subcommand : subcommands()) {
        for (const OptionSection& section : subcommand.sections) {
            const auto is_same = [&](const auto& known) {
                return known.first.options.data() == section.options.data();
            };
            auto known = std::ranges::find_if(sections, is_same);
            if (known == sections.end()) known = sections.insert(known, {section, {}});
            known->second.emplace_back(subcommand.name);
        }
    }
    std::string text = ".SH COMMAND OPTIONS\n";
    for (const auto& [section, names] : sections) {
        text += formatted(".SS {} ({})\n{}", section.title, join(names, ", "), man_options(section));
    }
    return text;
}

std::string man_examples() {
    std::string text = ".SH EXAMPLES\n";
    for (const auto& [purpose, line] : usage_examples())
        text += formatted(".PP\n{}\n{}", roff(purpose), man_example(line));
    for (const Subcommand& subcommand : subcommands()) {
        text += formatted(".PP\n{}\n", roff(subcommand.summary));
        for (const std::string_view line : subcommand.examples) text += man_example(line);
    }
    return text;
}

std::string markdown_row(std::string_view term, std::string_view text) {
    return formatted("| `{}` | {} |\n", replace_all(term, "|", "\\|"), replace_all(text, "|", "\\|"));
}

}  // namespace

std::string man_page() {
    std::string page = formatted(
        ".TH CCMINER 1 \"\" \"ccminer {}\" \"User Commands\"\n.nh\n.ad l\n.SH NAME\nccminer \\- {}\n{}",
        kVersion, roff(kProgramSummary), kManOpening);
    page += man_commands() + ".SH ALGORITHMS\n";
    for (const AlgorithmFacts& facts : algorithm_table()) page += man_entry(facts.name, facts.summary);
    page += ".SH OPTIONS\nThese are for a line without a command.\n";
    for (const OptionSection& section : option_table())
        page += formatted(".SS {}\n{}", section.title, man_options(section));
    page += man_command_options() + man_examples();
    page += ".SH EXIT STATUS\n";
    for (const auto& [code, meaning] : kExitMeanings)
        page += man_entry(std::to_string(static_cast<int>(code)), meaning);
    return page.append(kManClosing);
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
