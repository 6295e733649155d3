// The commands. Each prints its result and returns the exit code, or throws Error.
#pragma once

#include <stop_token>

#include "cli/output/output.h"
#include "cli/settings.h"
#include "util/error.h"

namespace ccminer {

/// What every command is given.
struct Session {
    const Settings& settings;
    Output& output;
    std::stop_source stop;  ///< A signal or the API's `quit` command requests the stop.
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

/// Throws UsageError for a bad setting that only the CPU back end or the pool clients can detect, such as an
/// unknown SIMD level. It uses no GPU, network or thread, so it can run before -B forks.
void check_settings(const Settings& settings);

/// Returns an object with the keys that start every JSON result: `algo`, and `n`, which is null unless the
/// function is scrypt or scrypt-jane.
[[nodiscard]] json::Value result_object(const Algorithm& algorithm, const Pow& pow);

}  // namespace ccminer
