// A JSON config file into uses of options.
#pragma once

#include "cli/options/option.h"
#include "cli/settings.h"

namespace ccminer {

/// Adds a warning to `notes` for each key that it ignores. Throws UsageError with the file, line and
/// cause, also for a key that is a slip for one of the program's.
[[nodiscard]] std::vector<Assignment> read_config_file(const std::string& path, std::vector<Note>& notes);

}  // namespace ccminer
