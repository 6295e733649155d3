// SHA-256 as FIPS 180-4 states it.
#pragma once

#include "util/bytes.h"

namespace ccminer {

[[nodiscard]] Hash256 sha256(ByteView message);

/// Returns the SHA-256 of the message's SHA-256.
[[nodiscard]] Hash256 sha256d(ByteView message);

}  // namespace ccminer
