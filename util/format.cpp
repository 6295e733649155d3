#define FMT_HEADER_ONLY
#include "util/format.h"

#include <fmt/format.h>

namespace ccminer {

std::string format_packed(fmt::string_view pattern, fmt::format_args arguments) {
    return fmt::vformat(pattern, arguments);
}

}  // namespace ccminer
