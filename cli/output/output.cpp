#include "cli/output/output.h"

#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "cli/output/log_sinks.h"
#include "util/error.h"
#include "util/files.h"
#include "util/text.h"

namespace ccminer {
namespace {

bool is_same_file(int first, int second) {
    struct stat a {};
    struct stat b {};
    return fstat(first, &a) == 0 && fstat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

int log_descriptor_for(const LogSettings& settings) {
    if (settings.syslog) return -1;
    return settings.to_stderr ? STDERR_FILENO : STDOUT_FILENO;
}

}  // namespace

Output::Output(const LogSettings& settings)
    : debug_(settings.debug),
      log_descriptor_(log_descriptor_for(settings)),
      shows_progress_(is_smart_terminal(log_descriptor_)) {
    if (!settings.file.empty()) log_file_.emplace(file_sink(settings.file));
    main_log_.emplace(settings.syslog ? syslog_sink(settings.syslog_prefix)
                                      : console_sink(log_descriptor_, settings.color));
    log::set_sink([this](log::Level level, std::string_view text) { route_line(level, text); });
}

Output::~Output() {
    log::progress("");
    log::set_sink(nullptr);
}

void Output::route_line(log::Level level, std::string_view text) {
    const bool progress = level == log::Level::progress;
    if ((level == log::Level::debug && !debug_) || (progress && !shows_progress_)) return;
    const LogLine line{level, std::time(nullptr), std::string(text)};
    if (main_log_) main_log_->push(line);
    if (log_file_ && !progress) log_file_->push(line);
}

void Output::flush_log() {
    log::progress("");
    if (main_log_) main_log_->drain(std::chrono::seconds(1));
}

void Output::print(std::string_view text) {
    if (is_same_file(log_descriptor_, STDOUT_FILENO)) flush_log();
    if (write_fully(STDOUT_FILENO, text)) return;
    throw Error(ExitCode::usage,
                formatted("cannot write to standard output: {}", std::generic_category().message(errno)));
}

void Output::copy_to_log_file(std::string_view text) {
    if (!log_file_) return;
    for (const std::string_view line : split(trim(text), '\n'))
        log_file_->push({log::Level::notice, std::time(nullptr), std::string(line)});
}

void Output::print_to_stderr(std::string text) {
    flush_log();
    LogWriter([](const LogLine& line) {
        write_fully(STDERR_FILENO, line.text);
    }).push({log::Level::info, 0, std::move(text)});
}

void Output::report_failure(std::string_view message) {
    log::write(log::Level::error, message);
    if (is_same_file(log_descriptor_, STDERR_FILENO)) return;
    print_to_stderr(formatted("ccminer: {}\n", printable(message, message.size())));
}

}  // namespace ccminer
