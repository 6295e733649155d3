#include "cli/output/log_sinks.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <syslog.h>
#include <unistd.h>

#include <array>
#include <system_error>
#include <utility>

#include "util/descriptor.h"
#include "util/error.h"
#include "util/files.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";

std::string_view environment_text(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::string time_stamp(std::time_t time) {
    std::tm local{};
    std::array<char, 64> text{};
    localtime_r(&time, &local);
    return {text.data(), std::strftime(text.data(), text.size(), "[%Y-%m-%d %H:%M:%S] ", &local)};
}

std::string painted(std::string_view text, int color) {
    return formatted("\033[{}m{}\033[0m", color, text);
}

std::string colored_text(const LogLine& line) {
    constexpr int kRed = 31;
    constexpr int kGreen = 32;
    constexpr int kYellow = 33;
    constexpr int kCyan = 36;
    constexpr int kGrey = 90;
    constexpr std::pair<std::string_view, int> kVerdicts[] = {
        {"yes!", kGreen}, {"yay!!!", kGreen}, {"booooo", kRed}};
    const std::string_view text = line.text;
    for (const auto& [word, color] : kVerdicts) {
        if (const std::size_t at = text.find(word);
            text.starts_with("accepted: ") && at != std::string::npos) {
            return std::string(text.substr(0, at)) + painted(text.substr(at), color);
        }
    }
    switch (line.level) {
        case log::Level::debug:
            return painted(text, kGrey);
        case log::Level::notice:
            return painted(text, kCyan);
        case log::Level::warning:
            return painted(text, kYellow);
        case log::Level::error:
            return painted(text, kRed);
        default:
            return line.text;
    }
}

/// Cuts a progress line to the terminal's width, because a line that wraps cannot be erased.
std::string fit_to_terminal(int descriptor, std::string_view text) {
    winsize size{};
    const bool known = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return printable(text, known ? size.ws_col - 1U : 79U);
}

class LogFile {
public:
    explicit LogFile(std::string path) : path_(std::move(path)), file_(open_path()) {
        if (file_.get() >= 0) return;
        throw UsageError(formatted("cannot open the log file {}: {}", printable(path_),
                                   std::generic_category().message(errno)));
    }

    void write(const LogLine& line) {
        follow_rotation();
        const bool written = write_fully(file_.get(), time_stamp(line.time) + line.text + '\n');
        const int cause = errno;
        if (!std::exchange(failing_, !written) && !written) {
            log::warning("Cannot write to the log file {}: {}", path_,
                         std::generic_category().message(cause));
        }
    }

private:
    [[nodiscard]] int open_path() const {
        return open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0644);
    }

    void follow_rotation() {
        if (names_open_file(path_, file_.get())) return;
        if (const int fresh = open_path(); fresh >= 0) file_ = FileDescriptor(fresh);
    }

    std::string path_;
    FileDescriptor file_;
    bool failing_ = false;
};

int syslog_priority(log::Level level) {
    switch (level) {
        case log::Level::debug:
            return LOG_DEBUG;
        case log::Level::notice:
            return LOG_NOTICE;
        case log::Level::warning:
            return LOG_WARNING;
        case log::Level::error:
            return LOG_ERR;
        default:
            return LOG_INFO;
    }
}

}  // namespace

bool is_smart_terminal(int descriptor) {
    return isatty(descriptor) == 1 && environment_text("TERM") != "dumb";
}

bool takes_color(int descriptor) {
    return is_smart_terminal(descriptor) && environment_text("NO_COLOR").empty();
}

LogSink console_sink(int descriptor, bool color) {
    const bool paint = color && takes_color(descriptor);
    return [descriptor, paint, progress_shown = false](const LogLine& line) mutable {
        const bool progress = line.level == log::Level::progress;
        std::string text(std::exchange(progress_shown, progress && !line.text.empty()) ? kEraseLine : "");
        if (progress) {
            text += fit_to_terminal(descriptor, line.text);
        } else {
            text += time_stamp(line.time) + (paint ? colored_text(line) : line.text) + '\n';
        }
        write_fully(descriptor, text);
    };
}

LogSink file_sink(const std::string& path) {
    return [file = std::make_shared<LogFile>(path)](const LogLine& line) { file->write(line); };
}

LogSink syslog_sink(const std::string& prefix) {
    // openlog() keeps the pointer, so the sink keeps the text.
    const auto name = std::make_shared<const std::string>(prefix);
    openlog(name->c_str(), LOG_PID, LOG_USER);
    return [name](const LogLine& line) { syslog(syslog_priority(line.level), "%s", line.text.c_str()); };
}

}  // namespace ccminer
