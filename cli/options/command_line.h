// Arguments into uses of options.
#pragma once

#include "cli/options/option.h"
#include "cli/settings.h"

namespace ccminer {

struct CommandLine {
    std::vector<Assignment> assignments;
    std::vector<std::string> strays;  ///< arguments that belong to no option, described without secrets
    std::vector<std::string> warnings;
};

/// The first argument is the program's name. Blanks passwords in place. Throws UsageError.
[[nodiscard]] CommandLine read_command_line(std::span<char*> arguments,
                                            std::vector<const Option*> rows = all_options());

}  // namespace ccminer
