// Writes the option table as a completion script for bash.
#pragma once

#include <string>

namespace ccminer {

[[nodiscard]] std::string bash_completion();

}  // namespace ccminer
