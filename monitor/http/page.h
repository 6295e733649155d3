// The status page. Its sources are page.html, page.css and page.js, which are built into the program.
#pragma once

#include <string>

namespace ccminer {

/// Returns the page as one HTML document, with its style and its script inside.
[[nodiscard]] std::string status_page();

}  // namespace ccminer
