// The commands that are named by the first argument. Each has options of its own, so that none of the miner's
// options or their abbreviations changes its meaning.
#pragma once

#include "cli/commands/commands.h"
#include "cli/options/option.h"

namespace ccminer {

struct Subcommand {
    std::string_view name;
    std::string_view synopsis;  ///< what follows the name
    std::string_view summary;
    std::vector<OptionSection> sections;
    std::vector<std::string_view> examples;  ///< whole command lines
    ExitCode (*run)(const Session& session);
};

[[nodiscard]] std::span<const Subcommand> subcommands();
/// Returns null if there is no command of that name.
[[nodiscard]] const Subcommand* find_subcommand(std::string_view name);

[[nodiscard]] ExitCode run_puzzle(const Session& session, SearchKind kind);
[[nodiscard]] ExitCode run_genesis(const Session& session);

}  // namespace ccminer
