// The option table as a man page and as the tables of docs/options.md.
#pragma once

#include <string>

namespace ccminer {

[[nodiscard]] std::string man_page();
[[nodiscard]] std::string markdown_tables();

}  // namespace ccminer
