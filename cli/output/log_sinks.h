// How a log line looks on a terminal, in a file and in syslog.
#pragma once

#include "cli/output/log_writer.h"

namespace ccminer {

using LogSink = std::function<void(const LogLine&)>;

/// Returns whether the descriptor is a terminal that can overwrite a line.
[[nodiscard]] bool is_smart_terminal(int descriptor);
/// Returns whether the descriptor is such a terminal and NO_COLOR is not set.
[[nodiscard]] bool takes_color(int descriptor);

/// Returns a sink for standard output or standard error. It uses colour if both `color` and takes_color()
/// allow that. An empty progress line erases the previous progress line.
[[nodiscard]] LogSink console_sink(int descriptor, bool color);
/// Returns a sink that appends to a file. If the file is renamed or removed, as logrotate does, the sink
/// opens the path again. Throws UsageError if the file cannot be opened.
[[nodiscard]] LogSink file_sink(const std::string& path);
[[nodiscard]] LogSink syslog_sink(const std::string& prefix);

}  // namespace ccminer
