// Columns of text for results.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ccminer {

using TextRow = std::vector<std::string>;

/// Lines with aligned columns. `alignment` has an 'r' for each column that is set to the right.
[[nodiscard]] std::string table_text(const std::vector<TextRow>& rows, std::string_view alignment = "");

}  // namespace ccminer
