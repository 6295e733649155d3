// Formats rows of text as a table.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ccminer {

using TextRow = std::vector<std::string>;

/// Returns the rows as lines with aligned columns. Column i is right-aligned if `alignment[i]` is 'r', and
/// otherwise left-aligned.
[[nodiscard]] std::string table_text(const std::vector<TextRow>& rows, std::string_view alignment = "");

}  // namespace ccminer
