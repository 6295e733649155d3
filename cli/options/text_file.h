// Reads a text file that an option names, such as a config file or a compiler's artifact.
#pragma once

#include <string>
#include <string_view>

namespace ccminer {

/// Returns the file's text as UTF-8, without a byte order mark. A file that starts with UTF-16's mark, as
/// Windows PowerShell writes it, is converted. Throws UsageError if the file cannot be read or is larger than
/// `max_bytes`. The message calls the file a `kind`, such as "config file".
[[nodiscard]] std::string read_text_file(const std::string& path, std::string_view kind,
                                         std::size_t max_bytes);

}  // namespace ccminer
