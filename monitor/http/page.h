// The status page, page.html, as a part of the program.
#pragma once

#include <string_view>

namespace ccminer {

[[nodiscard]] std::string_view status_page();

}  // namespace ccminer
