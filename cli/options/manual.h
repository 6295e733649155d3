// Writes the option table as the man page, and as the Markdown tables at the end of docs/options.md.
#pragma once

#include <string>

namespace ccminer {

[[nodiscard]] std::string man_page();
[[nodiscard]] std::string markdown_tables();

}  // namespace ccminer
