// Starts the listeners that let a user monitor a run.
#pragma once

#include "cli/commands/commands.h"
#include "monitor/listener.h"

namespace ccminer {

/// Starts the listeners that the settings ask for. `pools` may be null. Throws Error if a listener cannot use
/// the address that the user gave it; if the API's default address fails, that is only a warning.
///
/// Destroy the listeners when the run ends, and before whatever `stats` reads. That is how an open status
/// page learns of the end, which may take a few seconds (see start_http).
[[nodiscard]] std::vector<std::unique_ptr<Listener>> start_monitors(const Session& session,
                                                                    std::function<Stats()> stats,
                                                                    PoolControl* pools);

/// The exit code after the API's `quit` command, as in ccminer 2.3. If a signal arrives too, its code is
/// used.
constexpr ExitCode kExitAfterQuit = ExitCode::usage;

}  // namespace ccminer
