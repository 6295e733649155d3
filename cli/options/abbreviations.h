// Scripts cut long options short. A new option must not take such an abbreviation away by sharing it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ccminer {

/// The prefixes that meant this option, and no other, in the first release. None for a newer option.
[[nodiscard]] std::vector<std::string> reserved_abbreviations(std::string_view name);

}  // namespace ccminer
