// The texts of --help and --version.
#pragma once

#include <string>
#include <string_view>

#include "cli/options/option.h"

namespace ccminer {

struct Subcommand;

constexpr std::string_view kProgramSummary =
    "a search for contract salts, and a miner, for NVIDIA GPUs and CPUs";

struct Example {
    std::string_view purpose;
    std::string_view command_line;
};

/// Returns the examples that --help and the man page show.
[[nodiscard]] std::span<const Example> usage_examples();

/// Returns an option's spellings with its value, such as "-a, --algo ALGO".
[[nodiscard]] std::string option_synopsis(const Option& option);

/// Returns the commands and a few examples, without a final line end. It fits on one screen, and is shown
/// both at the top of --help and when the program is given nothing to do.
[[nodiscard]] std::string overview_text();
/// Returns the text of `ccminer --help`.
[[nodiscard]] std::string help_text();
/// Returns the text of `ccminer help COMMAND`.
[[nodiscard]] std::string help_text(const Subcommand& subcommand);
/// Returns the version in one line, such as "ccminer 1.1.0 (CUDA 13.0)".
[[nodiscard]] std::string version_line();
[[nodiscard]] std::string version_text();

}  // namespace ccminer
