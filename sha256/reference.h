// SHA-256 as FIPS 180-4 states it.
#pragma once

#include "util/bytes.h"

namespace ccminer {

[[nodiscard]] Hash256 sha256(ByteView message);

/// SHA-256 of the SHA-256.
[[nodiscard]] Hash256 sha256d(ByteView message);

}  // namespace ccminer
