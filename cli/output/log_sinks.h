// How a log line looks on a terminal, in a file and in syslog.
#pragma once

#include "cli/output/log_writer.h"

namespace ccminer {

using LogSink = std::function<void(const LogLine&)>;

/// Whether the descriptor is a terminal that can overwrite a line.
[[nodiscard]] bool is_smart_terminal(int descriptor);
/// Whether it is such a terminal, and NO_COLOR is not set.
[[nodiscard]] bool takes_color(int descriptor);

/// Colours only what takes_color(). An empty progress line erases the last one.
[[nodiscard]] LogSink console_sink(int descriptor, bool color);
/// Appends, and follows the path when the file has been rotated away. Throws UsageError if it cannot be
/// opened.
[[nodiscard]] LogSink file_sink(const std::string& path);
[[nodiscard]] LogSink syslog_sink(const std::string& prefix);

}  // namespace ccminer
