// Keeps a password out of the log when the other side repeats it.
#pragma once

#include <string>
#include <string_view>

namespace ccminer {

/// The text with "***" wherever it spells the secret: in either letter case, and with any of its characters
/// escaped as JSON, C, URLs or HTML do, even several times over.
[[nodiscard]] std::string redacted(std::string_view text, std::string_view secret);

}  // namespace ccminer
