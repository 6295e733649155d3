// The process itself: its descriptors, -B and scheduling. Call these before any thread starts, and so before
// CUDA.
#pragma once

#include "cli/settings.h"

namespace ccminer {

/// Fills a standard descriptor that the caller closed. A pool's socket could take its number, and get the
/// log.
void reserve_standard_descriptors();

/// Makes a failed allocation throw OutOfMemory, so that whoever reports it names the cause and the remedy.
void explain_failed_allocations();

/// Forks. Returns true in the child, which has its own session, and false in the parent, which should exit.
/// If the log goes to a file or to syslog, the child lets go of terminals and pipes. Throws Error.
[[nodiscard]] bool detach(const LogSettings& log);

/// Returns a warning for each setting that the system refused.
[[nodiscard]] std::vector<Note> apply_scheduling(const ProcessSettings& settings);

}  // namespace ccminer
