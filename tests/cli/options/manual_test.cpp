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

TEST(Help, OpensWithAScreenOfExamplesAndCommonOptions) {
    const std::string help = help_text();
    const std::string screen = help.substr(0, help.find("\n\nAlgorithms:"));
    EXPECT_LE(split(screen, '\n').size(), 24U);
    for (const char* part : {"ccminer --benchmark", "-o, --url", "-u, --user", "-d, --devices"}) {
        EXPECT_TRUE(contains(screen, part));
    }
    for (const std::string_view line : split(help, '\n')) EXPECT_LE(line.size(), 80U) << line;
}

TEST(Help, ItsExamplesAreValidCommandLines) {
    const ScratchFolder folder;
    for (const Example& example : usage_examples()) {
        const std::string line = replace_all(replace_all(example.command_line, "HOST:PORT", "127.0.0.1:1"),
                                             "rig.conf", folder.write("rig.conf", "{}"));
        EXPECT_EQ(notes_of(settings_of(line)), "") << line;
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
