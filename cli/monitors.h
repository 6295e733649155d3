// The listeners that serve a run.
#pragma once

#include "cli/commands/commands.h"
#include "monitor/listener.h"

namespace ccminer {

/// Those that the settings ask for. `pools` may be null. Throws Error if one that was asked for by its
/// address cannot listen; the default API only warns.
[[nodiscard]] std::vector<std::unique_ptr<Listener>> start_monitors(const Session& session,
                                                                    std::function<Stats()> stats,
                                                                    PoolControl* pools);

/// ccminer's exit code after the API's `quit`. A signal overrides it.
constexpr ExitCode kExitAfterQuit = ExitCode::usage;

}  // namespace ccminer
