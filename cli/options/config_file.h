// Reads a JSON config file, whose keys are long options.
#pragma once

#include "cli/options/option.h"
#include "cli/settings.h"

namespace ccminer {

/// Returns the options that the file gives, in the order in which to apply them. Adds a warning to `notes`
/// for each key that is ignored. Throws UsageError with the file, the line or the key, and the cause. A
/// misspelling of one of this program's keys is an error too.
[[nodiscard]] std::vector<Assignment> read_config_file(const std::string& path, std::vector<Note>& notes);

}  // namespace ccminer
