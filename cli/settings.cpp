#include "cli/settings.h"

#include <unistd.h>

#include <array>
#include <climits>

#include "cli/options/command_line.h"
#include "cli/options/config_file.h"
#include "cli/options/settings_builder.h"
#include "cli/options/typed_text.h"
#include "cli/search/subcommands.h"
#include "util/error.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Returns cudaminer's personality if the program was started under that name.
Personality personality_of(std::string_view program) {
    const std::string name = to_lower(program.substr(program.rfind('/') + 1));
    return name.starts_with("cudaminer") ? Personality::cudaminer : Personality::either;
}

/// Returns the path of the ccminer.conf in the program's own folder, or `std::nullopt` if there is none.
std::optional<std::string> config_beside_program() {
    std::array<char, PATH_MAX> program{};
    if (readlink("/proc/self/exe", program.data(), program.size() - 1) <= 0) return std::nullopt;
    std::string path = program.data();
    path.replace(path.rfind('/') + 1, std::string::npos, "ccminer.conf");
    return access(path.c_str(), F_OK) == 0 ? std::optional(path) : std::nullopt;
}

/// Applies the command line's options, and then those of the config files.
SettingsBuilder apply_all(Personality personality, std::vector<Assignment> uses,
                          const std::vector<std::string>& files) {
    SettingsBuilder builder;
    builder.personality = personality;
    for (const std::string& file : files) {
        std::ranges::move(read_config_file(file, builder.notes), std::back_inserter(uses));
    }
    // The first pass applies only the options that change the meaning of others, such as --personality.
    for (const bool first : {true, false}) {
        for (Assignment& use : uses) {
            if ((use.option->trait == Option::Trait::applied_first) != first) continue;
            try {
                use.value = clean_value(*use.option, use.value);
                builder.apply(use);
            } catch (const UsageError& error) {
                throw UsageError(formatted("{}: {}", use.place, error.what()));
            }
        }
    }
    return builder;
}

/// Removes each -c from `uses`, and returns the files that they name.
std::vector<std::string> take_config_files(std::vector<Assignment>& uses) {
    std::vector<std::string> files;
    const auto names_a_config = [](const Assignment& use) {
        return use.option->trait == Option::Trait::names_a_config;
    };
    for (const Assignment& use : uses) {
        if (names_a_config(use)) files.push_back(clean_value(*use.option, use.value));
    }
    std::erase_if(uses, names_a_config);
    return files;
}

std::string command_names() {
    std::vector<std::string> names;
    for (const Subcommand& subcommand : subcommands()) names.emplace_back(subcommand.name);
    return join(names, ", ");
}

/// Returns what to tell a user whose command line is refused because of a stray argument.
std::string advice_on_stray(const StrayArgument& stray, std::size_t position) {
    if (position == 1)
        return formatted("the commands are {}, and a pool's URL goes after -o", command_names());
    if (stray.after == "--constructor-args") return "give one word of hex, as cast abi-encode prints it";
    return "put quotes around a value that has spaces, or see --help";
}

/// Passes on the command line's warnings. A stray argument gets a warning where ccminer 2.3 would have run
/// the line, and is otherwise an error. Messages give its position and never its text.
void report_warnings_and_strays(SettingsBuilder& builder, const CommandLine& line) {
    for (const std::string& warning : line.warnings) builder.note(log::Level::warning, warning);
    const bool nothing_to_do = builder.command == Command::mine && !builder.pool().url && !builder.dry_run;
    const bool is_subcommand = builder.subcommand != nullptr;
    for (const StrayArgument& stray : line.strays) {
        const std::size_t position = stray.position + (is_subcommand ? 1 : 0);
        const std::string argument = formatted(
            "argument {}{}", position, stray.after.empty() ? "" : formatted(" (after {})", stray.after));
        if (builder.personality == Personality::cudaminer || nothing_to_do || is_subcommand)
            throw UsageError(
                formatted("{} belongs to no option; {}", argument, advice_on_stray(stray, position)));
        builder.note(log::Level::warning, formatted("Ignoring {}, which belongs to no option", argument));
    }
}

/// Reads a line such as `create2 --init-code 00`. The first argument is the subcommand's name.
Settings read_subcommand_settings(const Subcommand& subcommand, std::span<char*> arguments) {
    const CommandLine line = read_command_line(arguments, all_options(subcommand.sections));
    SettingsBuilder builder = apply_all(Personality::either, line.assignments, {});
    builder.choose(Command::subcommand);
    builder.subcommand = &subcommand;
    builder.api_enabled = false;
    report_warnings_and_strays(builder, line);
    return builder.finish();
}

/// Returns the settings for `ccminer help TOPIC`. The main help answers for mining and for its options.
Settings help_settings(std::string_view topic) {
    Settings settings;
    settings.command = Command::help;
    settings.subcommand = find_subcommand(topic);
    const bool is_in_main_help = topic.empty() || topic.starts_with('-') || topic == "mine" ||
                                 topic == "mining" || find_option(topic) != nullptr;
    if (settings.subcommand == nullptr && !is_in_main_help) {
        throw UsageError(
            formatted("help: there is no such command; the commands are {}, and ccminer --help covers mining",
                      command_names()));
    }
    return settings;
}

}  // namespace

Pow Settings::pow() const {
    const bool header_given = command == Command::hash || command == Command::scan;
    return algorithm.pow_for(header_given ? header : present_header(algorithm));
}

Header present_header(const Algorithm& algorithm) {
    return algorithm.sample_header(static_cast<std::uint64_t>(unix_now()));
}

Settings read_settings(std::span<char*> arguments) {
    const auto word = [&](std::size_t i) { return trim(i < arguments.size() ? arguments[i] : ""); };
    const bool asks_for_subcommand_help =
        (word(1) == "--help" || word(1) == "-h") && find_subcommand(word(2)) != nullptr;
    if (word(1) == "help" || asks_for_subcommand_help) return help_settings(word(2));
    if (const Subcommand* subcommand = find_subcommand(word(1)))
        return read_subcommand_settings(*subcommand, arguments.subspan(1));

    const Personality personality = personality_of(word(0));
    CommandLine line = read_command_line(arguments);
    const std::vector<std::string> files = take_config_files(line.assignments);
    SettingsBuilder builder = apply_all(personality, line.assignments, files);
    // With nothing to do, the program starts over with the config file beside it, as ccminer 2.3 does.
    if (files.empty() && builder.command == Command::mine && !builder.pool().url) {
        if (const std::optional<std::string> file = config_beside_program()) {
            builder = apply_all(personality, line.assignments, {*file});
            builder.note(log::Level::info, formatted("Using the config file {}", *file));
        }
    }
    report_warnings_and_strays(builder, line);
    return builder.finish();
}

}  // namespace ccminer
