// One header with a known digest for each function: what a device must reproduce before it is trusted.
#pragma once

#include "core/header.h"
#include "core/pow.h"

namespace ccminer {

struct KnownAnswer {
    Pow pow;
    Header header;
    Hash256 digest;
};

/// Returns the function's PowFunction::known_answer, decoded from hex.
[[nodiscard]] KnownAnswer known_answer(HashFunction function);

}  // namespace ccminer
