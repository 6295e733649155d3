// The option table as bash completion.
#pragma once

#include <string>

namespace ccminer {

[[nodiscard]] std::string bash_completion();

}  // namespace ccminer
