// --help, the man page, and the completion as bash runs it.
#include "cli/options/manual.h"

#include "cli/options/completion.h"
#include "cli/options/help.h"
#include "cli/search/subcommands.h"
#include "tests/cli/reading.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

/// What is offered for the last of the words, with a space after each offer.
std::string offers_for(const std::string& words) {
    const ScratchFolder folder;
    const std::string script = folder.write("script", formatted(R"({}
COMP_WORDS=(ccminer {})
COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
_ccminer
printf '%s ' "${{COMPREPLY[@]}}")",
                                                                bash_completion(), words));
    // NOLINTNEXTLINE(cert-env33-c): the test's own script
    EXPECT_EQ(std::system(formatted("bash '{}' >'{}' 2>&1", script, folder.path("out")).c_str()), 0);
    return file_contents(folder.path("out"));
}

/// Returns the words of a help text that look like options, but that a line of this command would refuse. An
/// example is judged by its own command. `command` is empty for the miner.
std::vector<std::string> unknown_options_in(std::string_view help, const std::string& command) {
    std::vector<std::string> unknown;
    for (const std::string_view whole_line : split(help, '\n')) {
        std::string line(whole_line.substr(0, whole_line.find("nvidia-smi -")));
        std::ranges::replace_if(
            line, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, ' ');
        const std::vector<std::string_view> words = split(trim(line), ' ');
        const Subcommand* subcommand =
            find_subcommand(words.size() > 1 && words[0] == "ccminer" ? words[1] : command);
        const std::vector<const Option*> rows =
            all_options(subcommand != nullptr ? subcommand->sections : option_table());
        for (const std::string_view word : words) {
            if (word.size() < 2 || word[0] != '-' || std::isdigit(static_cast<unsigned char>(word[1])) != 0)
                continue;
            const auto is_spelled = [&](const Option* row) {
                return word == formatted("--{}", row->name) || word == formatted("-{}", row->letter);
            };
            if (std::ranges::none_of(rows, is_spelled)) unknown.emplace_back(word);
        }
    }
    return unknown;
}

TEST(Help, PresentsSearchingAndMiningOnTheFirstScreen) {
    for (const std::string& text : {help_text(), "ccminer: " + refusal_of("ccminer")}) {
        std::string screen;
        const std::vector<std::string_view> lines = split(text, '\n');
        for (std::size_t i = 0; i < lines.size(); ++i) {
            EXPECT_LE(lines[i].size(), 80U) << lines[i];
            if (i < 23) screen += formatted("{}\n", lines[i]);
        }
        for (const Subcommand& subcommand : subcommands())
            EXPECT_TRUE(contains(screen, formatted("\n  {} ", subcommand.name)));
        for (const char* part :
             {"ccminer create2 --", "-o stratum+tcp://", "--benchmark", "ccminer help COMMAND"})
            EXPECT_TRUE(contains(screen, part));
    }
}

TEST(Help, IsGivenForEachCommandHoweverItIsAskedFor) {
    for (const Subcommand& subcommand : subcommands()) {
        for (const std::string_view form :
             {"help NAME", "NAME --help", "NAME -h", "--help NAME", "-h NAME"}) {
            const Settings settings = settings_of("ccminer " + replace_all(form, "NAME", subcommand.name));
            EXPECT_EQ(settings.command, Command::help) << form;
            EXPECT_EQ(settings.subcommand, &subcommand) << form;
        }
    }
    for (const char* line : {"ccminer help", "ccminer help mining", "ccminer help benchmark"}) {
        EXPECT_EQ(settings_of(line).command, Command::help);
        EXPECT_EQ(settings_of(line).subcommand, nullptr);
    }
    EXPECT_TRUE(contains(refusal_of("ccminer help creat2"), "the commands are search, create2"));
}

TEST(Help, NamesOnlyOptionsThatItsCommandTakes) {
    using Words = std::vector<std::string>;
    EXPECT_EQ(unknown_options_in(help_text(), ""), Words{});
    for (const Subcommand& subcommand : subcommands())
        EXPECT_EQ(unknown_options_in(help_text(subcommand), std::string(subcommand.name)), Words{})
            << subcommand.name;
    EXPECT_EQ(unknown_options_in("See --ndevs, -o or [--seed].", "create2"), (Words{"--ndevs", "-o"}));
}

TEST(Help, ListsOnlyOptionsThatTheParserAccepts) {
    for (const Subcommand& subcommand : subcommands()) {
        for (const Option* option : all_options(subcommand.sections)) {
            const bool needs_value = !option->is_switch() && option->trait != Option::Trait::one_if_alone;
            EXPECT_TRUE(contains(refusal_of(formatted("ccminer {} --{}", subcommand.name, option->name)),
                                 needs_value ? "needs a value" : "(it was accepted)"));
        }
    }
}

TEST(Help, AndTheManPageShowEveryCommandAndOption) {
    const std::string man = replace_all(man_page(), "\\-", "-");
    const auto expect_options = [&](const std::string& help, const std::vector<OptionSection>& sections) {
        for (const Option* option : all_options(sections)) {
            EXPECT_TRUE(contains(help, option_synopsis(*option)));
            EXPECT_TRUE(contains(man, option_synopsis(*option)));
        }
    };
    expect_options(help_text(), option_table());
    for (const Subcommand& subcommand : subcommands()) {
        EXPECT_TRUE(contains(help_text(), formatted("\n  {} ", subcommand.name)));
        EXPECT_TRUE(contains(man, formatted("ccminer {} ", subcommand.name)));
        expect_options(help_text(subcommand), subcommand.sections);
    }
    EXPECT_TRUE(contains(man, ".SH EXAMPLES\n"));
    EXPECT_TRUE(contains(man, ".SH FILES\n"));
}

TEST(Completion, OffersCommandsOptionsAndValues) {
    const std::pair<std::string, std::string_view> cases[] = {
        {"cr", "create2 create3 "},
        {"-q cr", " "},
        {"he", "help "},
        {"help g", "genesis "},
        {"--coin ya", "yacoin "},
        {"--bench", "--benchmark "},
        {"-d 0,c", "0,cpu "},
        {"--devices = a", "all "},
        {"-l au", "auto "},
        {"-l K32x8,T", "K32x8,T "},
        {"--simd base", "baseline "},
        {"-a van", "vanilla "},
        {"--personality cu", "cudaminer "},
        {"-p ''", " "},
        {"create2 --init-code-", "--init-code-hash "},
        {"create2 --best z", "zero-bytes "},
        {"create3 --factory z", "zefram "},
        {"create2 --hook-flags afterSwap,beforeD", "afterSwap,beforeDonate "},
        {"create2 --count ''", "all "},
        {"create2 --ur", " "},
    };
    for (const auto& [words, offers] : cases) EXPECT_EQ(offers_for(words), offers) << words;
    EXPECT_TRUE(offers_for("-d ''").starts_with("0 "));
}

}  // namespace
}  // namespace ccminer::test
