// Sets up the process: its standard descriptors, running in the background (-B), and its scheduling. Call
// these functions before any thread starts, and so before any use of CUDA.
#pragma once

#include "cli/settings.h"

namespace ccminer {

/// Opens /dev/null in place of any standard descriptor that the parent process has closed. Otherwise a pool's
/// socket could get that number, and the log would be sent to the pool.
void reserve_standard_descriptors();

/// Makes a failed allocation throw OutOfMemory, so that whoever reports it names the cause and the remedy.
void explain_failed_allocations();

/// Forks. Returns true in the child, which has its own session, and false in the parent, which should exit.
/// If the log goes to a file or to syslog, the child also closes terminals and pipes. Throws Error.
[[nodiscard]] bool detach(const LogSettings& log);

/// Applies --cpu-affinity and --cpu-priority. Returns a warning for each one that the system refused.
[[nodiscard]] std::vector<Note> apply_scheduling(const ProcessSettings& settings);

}  // namespace ccminer
