#include "cli/settings.h"

#include <unistd.h>

#include <array>
#include <climits>
#include <ctime>

#include "cli/options/command_line.h"
#include "cli/options/config_file.h"
#include "cli/options/settings_builder.h"
#include "cli/options/typed_text.h"
#include "cli/search/subcommands.h"
#include "util/error.h"
#include "util/text.h"

namespace ccminer {
namespace {

Personality personality_of(std::string_view program) {
    const std::string name = to_lower(program.substr(program.rfind('/') + 1));
    return name.starts_with("cudaminer") ? Personality::cudaminer : Personality::either;
}

/// The path of a ccminer.conf that lies beside the program.
std::optional<std::string> config_beside_program() {
    std::array<char, PATH_MAX> program{};
    if (readlink("/proc/self/exe", program.data(), program.size() - 1) <= 0) return std::nullopt;
    std::string path = program.data();
    path.replace(path.rfind('/') + 1, std::string::npos, "ccminer.conf");
    return access(path.c_str(), F_OK) == 0 ? std::optional(path) : std::nullopt;
}

/// The command line's uses of options, and then those of the files.
SettingsBuilder apply_all(Personality personality, std::vector<Assignment> uses,
                          const std::vector<std::string>& files) {
    SettingsBuilder builder;
    builder.personality = personality;
    for (const std::string& file : files) {
        std::ranges::move(read_config_file(file, builder.notes), std::back_inserter(uses));
    }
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

void judge_oddities(SettingsBuilder& builder, const CommandLine& line) {
    for (const std::string& warning : line.warnings) builder.note(log::Level::warning, warning);
    const bool nothing_to_do = builder.command == Command::mine && !builder.pool().url && !builder.dry_run;
    for (const std::string& stray : line.strays) {
        if (builder.personality == Personality::cudaminer || nothing_to_do || builder.subcommand != nullptr) {
            throw UsageError(formatted("{} belongs to no option; --help lists them", stray));
        }
        builder.note(log::Level::warning, formatted("Ignoring {}, which belongs to no option", stray));
    }
}

/// The first argument is the subcommand's name.
Settings read_subcommand_settings(const Subcommand& subcommand, std::span<char*> arguments) {
    const CommandLine line = read_command_line(arguments, all_options(subcommand.sections));
    SettingsBuilder builder = apply_all(Personality::either, line.assignments, {});
    builder.choose(Command::subcommand);
    builder.subcommand = &subcommand;
    builder.api_enabled = false;
    judge_oddities(builder, line);
    return builder.finish();
}

}  // namespace

Pow Settings::pow() const {
    const bool header_given = command == Command::hash || command == Command::scan;
    return algorithm.pow_for(header_given ? header : present_header(algorithm));
}

Header present_header(const Algorithm& algorithm) {
    return algorithm.sample_header(static_cast<std::uint64_t>(std::time(nullptr)));
}

Settings read_settings(std::span<char*> arguments) {
    if (const Subcommand* subcommand = find_subcommand(arguments.size() > 1 ? arguments[1] : "")) {
        return read_subcommand_settings(*subcommand, arguments.subspan(1));
    }
    const Personality personality = personality_of(arguments.empty() ? "" : arguments.front());
    CommandLine line = read_command_line(arguments);
    const std::vector<std::string> files = take_config_files(line.assignments);
    SettingsBuilder builder = apply_all(personality, line.assignments, files);
    if (files.empty() && builder.command == Command::mine && !builder.pool().url) {
        if (const std::optional<std::string> file = config_beside_program()) {
            builder = apply_all(personality, line.assignments, {*file});
            builder.note(log::Level::info, formatted("Using the config file {}", *file));
        }
    }
    judge_oddities(builder, line);
    return builder.finish();
}

}  // namespace ccminer
