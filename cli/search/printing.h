// Gets a search's results to the user, also when standard output fails.
#pragma once

#include "cli/commands/commands.h"

namespace ccminer {

/// Writes the text to standard output. If the terminal has closed, the disk is full, or a signal finds the
/// pipe full, it puts the rest into a private file and into the log instead, and throws an Error that says
/// where.
void print_results(const Session& session, std::string_view text);

}  // namespace ccminer
