// A config file's text: its encoding, and where its keys stand.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ccminer {

/// The file as UTF-8 without a byte order mark; a mark may also announce UTF-16. Throws UsageError.
[[nodiscard]] std::string read_config_text(const std::string& path);
/// The same for a file of another kind, which errors name.
[[nodiscard]] std::string read_text_file(const std::string& path, std::string_view kind,
                                         std::size_t max_bytes);

/// A key as the option table spells it: in lower case, with '-' for '_'.
[[nodiscard]] std::string standard_key(std::string_view key);

struct KeyLine {
    std::string path;  ///< of standard keys and array positions: "/pools/0/url"
    int line;
};

/// Every key of a valid JSON text, in order, repeated ones too. The JSON parser keeps neither lines nor
/// repeats.
[[nodiscard]] std::vector<KeyLine> locate_keys(std::string_view json_text);

}  // namespace ccminer
