// Reads the settings, runs their command, and turns a failure into an exit code.
#include <unistd.h>

#include <cstdlib>
#include <exception>

#include "cli/commands/commands.h"
#include "cli/process.h"
#include "cli/signals.h"
#include "util/expendable_thread.h"
#include "util/files.h"
#include "util/out_of_memory.h"

namespace ccminer {
namespace {

ExitCode exit_code_of(const std::exception& failure) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    return error != nullptr ? error->code() : ExitCode::initialisation;
}

ExitCode run_with_log(const Session& session) {
    try {
        for (const Note& note : session.settings.notes) log::write(note.level, note.text);
        return run_command(session);
    } catch (const Interrupted& interrupted) {
        return interrupted.code();
    } catch (const std::exception& failure) {
        session.output.report_failure(failure_text(failure));
        return exit_code_of(failure);
    }
}

ExitCode run(std::span<char*> arguments) {
    reserve_standard_descriptors();
    explain_failed_allocations();
    Settings settings = read_settings(arguments);
    check_settings(settings);
    if (settings.dry_run || prints_fixed_text(settings.command)) {
        Output output({.to_stderr = true, .color = settings.log.color});
        return run_with_log({settings, output, std::stop_source(std::nostopstate)});
    }
    if (settings.process.background && !detach(settings.log)) return ExitCode::ok;
    for (Note& warning : apply_scheduling(settings.process)) settings.notes.push_back(std::move(warning));

    SignalWatcher signals;
    Output output(settings.log);
    const ExitCode code = run_with_log({settings, output, signals.stop_source()});
    return signals.was_signalled() ? ExitCode::signal : code;
}

}  // namespace
}  // namespace ccminer

int main(int argc, char** argv) {
    ccminer::ExitCode code{};
    try {
        code = ccminer::run({argv, static_cast<std::size_t>(argc)});
    } catch (const std::exception& failure) {
        ccminer::write_fully(STDERR_FILENO,
                             ccminer::formatted("ccminer: {}\n", ccminer::failure_text(failure)));
        code = ccminer::exit_code_of(failure);
    }
    // _Exit skips the CUDA driver's exit handlers. They would wait for a thread that hangs in the driver, and
    // after a signal they take too long.
    if (ccminer::any_thread_abandoned() || code == ccminer::ExitCode::signal)
        std::_Exit(static_cast<int>(code));
    return static_cast<int>(code);
}
