// BLAKE-256 as its SHA-3 proposal states it, with a zero salt.
#pragma once

#include "util/bytes.h"

namespace ccminer {

/// The standard has 14 rounds; Blakecoin stops after 8.
[[nodiscard]] Hash256 blake256(ByteView message, int rounds);

}  // namespace ccminer
