// The log. Any thread may write. Nothing is printed until a sink is set, so the library stays silent.
#pragma once

#include <functional>
#include <string_view>

#include "util/format.h"

namespace ccminer::log {

/// A `progress` line is a temporary status line. A terminal overwrites it with the next line, and other sinks
/// drop it.
enum class Level { debug, progress, info, notice, warning, error };

/// Receives each line of the log.
using Sink = std::function<void(Level, std::string_view)>;

/// Replaces the process's sink and returns the old one. Calls to a sink never overlap.
Sink set_sink(Sink sink);

/// Writes one line, with control characters removed.
void write(Level level, std::string_view line);

template <class... Args>
void debug(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
    write(Level::debug, formatted<Args...>(pattern, arguments...));
}

template <class... Args>
void progress(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
    write(Level::progress, formatted<Args...>(pattern, arguments...));
}

template <class... Args>
void info(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
    write(Level::info, formatted<Args...>(pattern, arguments...));
}

template <class... Args>
void notice(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
    write(Level::notice, formatted<Args...>(pattern, arguments...));
}

template <class... Args>
void warning(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
    write(Level::warning, formatted<Args...>(pattern, arguments...));
}

template <class... Args>
void error(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
    write(Level::error, formatted<Args...>(pattern, arguments...));
}

}  // namespace ccminer::log
