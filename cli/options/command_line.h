// Splits the command line into options and their values, with getopt_long. It does not interpret the values.
#pragma once

#include "cli/options/option.h"
#include "cli/settings.h"

namespace ccminer {

/// An argument that belongs to no option. Its text is not kept, since it may be a password.
struct StrayArgument {
    std::size_t position;  ///< The index in the arguments.
    std::string after;     ///< The option before it, such as "-u", or empty if there is none.
};

struct CommandLine {
    std::vector<Assignment> assignments;
    std::vector<StrayArgument> strays;
    std::vector<std::string> warnings;
};

/// Reads the arguments after the first, which is the name of the program or of a subcommand. `rows` are the
/// options to accept. Passwords and stray arguments are overwritten in place, so that the process list does
/// not show them. Throws UsageError.
[[nodiscard]] CommandLine read_command_line(std::span<char*> arguments,
                                            std::vector<const Option*> rows = all_options());

}  // namespace ccminer
