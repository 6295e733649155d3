// What the libFuzzer targets have in common. Each defines fuzz(), and checks more than the absence of a
// crash.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "util/text.h"

namespace ccminer {

void fuzz(std::string_view input);

inline void require(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "Broken promise: %s\n", promise);
    std::abort();
}

inline void require_printable(std::string_view text) {
    require(printable(text, SIZE_MAX) == text, "text from outside is fit to show");
}

}  // namespace ccminer
