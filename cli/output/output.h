// Everything that a running command prints: the log, and results on standard output.
#pragma once

#include <optional>

#include "cli/output/log_writer.h"
#include "cli/settings.h"
#include "util/json.h"

namespace ccminer {

/// Receives the process's log for as long as it exists. It starts a thread for each destination of the log.
class Output {
public:
    /// Throws UsageError if the log file cannot be opened.
    explicit Output(const LogSettings& settings);
    ~Output();

    /// Writes to standard output, after the log lines so far. Throws Error if that fails.
    void print(std::string_view text);
    void print_json(const json::Value& value) { print(value.dump(2) + '\n'); }
    /// Adds the text's lines to the --log-file alone, if there is one.
    void copy_to_log_file(std::string_view text);
    /// Writes the text as it is to standard error, after the log lines so far.
    void print_to_stderr(std::string text);
    /// Logs why the run ends, and makes sure that standard error has it too.
    void report_failure(std::string_view message);

private:
    void route_line(log::Level level, std::string_view text);
    void flush_log();

    bool debug_;
    int log_descriptor_;  ///< -1 with syslog
    bool shows_progress_;
    std::optional<LogWriter> main_log_;
    std::optional<LogWriter> log_file_;
};

}  // namespace ccminer
