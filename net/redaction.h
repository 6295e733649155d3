// Keeps a password out of the log when the other side repeats it.
#pragma once

#include <string>
#include <string_view>

namespace ccminer {

/// Returns the text with "***" wherever it holds the secret, in either letter case: as it is, escaped as in
/// JSON, or percent-encoded as in a URL. The secret must be valid UTF-8.
[[nodiscard]] std::string redacted(std::string_view text, std::string_view secret);

}  // namespace ccminer
