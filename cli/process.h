// -B, --cpu-affinity and --cpu-priority. Call both before any thread starts, and so before CUDA.
#pragma once

#include "cli/settings.h"

namespace ccminer {

/// Forks. Returns true in the child, which has its own session, and false in the parent, which should exit.
/// If the log goes to a file or to syslog, the child lets go of terminals and pipes. Throws Error.
[[nodiscard]] bool detach(const LogSettings& log);

/// Returns a warning for each setting that the system refused.
[[nodiscard]] std::vector<Note> apply_scheduling(const ProcessSettings& settings);

}  // namespace ccminer
