// The commands. Each prints its result and returns the exit code, or throws Error.
#pragma once

#include <stop_token>

#include "cli/output/output.h"
#include "cli/settings.h"
#include "util/error.h"

namespace ccminer {

struct Session {
    const Settings& settings;
    Output& output;
    std::stop_source stop;  ///< requested by a signal, or by the API's `quit`
};

[[nodiscard]] ExitCode run_mining(const Session& session);
[[nodiscard]] ExitCode run_benchmark(const Session& session);
[[nodiscard]] ExitCode run_hash(const Session& session);
[[nodiscard]] ExitCode run_scan(const Session& session);
[[nodiscard]] ExitCode run_cpu_test(const Session& session);
[[nodiscard]] ExitCode run_self_test(const Session& session);
[[nodiscard]] ExitCode run_autotune(const Session& session);
[[nodiscard]] ExitCode run_list_kernels(const Session& session);
[[nodiscard]] ExitCode run_list_devices(const Session& session);
[[nodiscard]] ExitCode run_dry_run(const Session& session);

/// Runs the command that the settings name.
[[nodiscard]] ExitCode run_command(const Session& session);

/// Throws UsageError for what only the other parts can judge, without a GPU, the network or a thread.
void check_settings(const Settings& settings);

/// How every JSON result opens: `algo` and `n`, which is null unless the function is a scrypt.
[[nodiscard]] json::Value result_object(const Algorithm& algorithm, const Pow& pow);

}  // namespace ccminer
