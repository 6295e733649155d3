// Text formatting. fmt's machinery is compiled once, in format.cpp, which keeps builds quick and
// spares the program a shared library.
#pragma once

#include <fmt/core.h>

#include <string>

namespace ccminer {

/// The part of formatted() that is not a template.
std::string format_packed(fmt::string_view pattern, fmt::format_args arguments);

/// Works like fmt::format. The arguments may be numbers, characters and strings.
template <class... Args>
[[nodiscard]] std::string formatted(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
    return format_packed(pattern, fmt::make_format_args(arguments...));
}

}  // namespace ccminer
