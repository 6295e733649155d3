// --help and --version.
#pragma once

#include <string>
#include <string_view>

#include "cli/options/option.h"

namespace ccminer {

struct Subcommand;

constexpr std::string_view kProgramSummary = "a CUDA and CPU miner for scrypt, scrypt-jane, Keccak and BLAKE";

struct Example {
    std::string_view purpose;
    std::string_view command_line;
};

/// For --help and the man page.
[[nodiscard]] std::span<const Example> usage_examples();

/// "-a, --algo ALGO"
[[nodiscard]] std::string option_synopsis(const Option& option);

[[nodiscard]] std::string help_text();
[[nodiscard]] std::string help_text(const Subcommand& subcommand);
/// "ccminer 1.1.0 (CUDA 13.0)"
[[nodiscard]] std::string version_line();
[[nodiscard]] std::string version_text();

}  // namespace ccminer
