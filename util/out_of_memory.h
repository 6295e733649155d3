// Running out of memory, in words that a user can act on.
#pragma once

#include <new>

namespace ccminer {

struct OutOfMemory : std::bad_alloc {
    [[nodiscard]] const char* what() const noexcept override {
        return "the host is out of memory; free some, or raise the limit of `ulimit -v` or of the container";
    }
};

}  // namespace ccminer
