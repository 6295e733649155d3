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

/// The genesis blocks of Litecoin (N = 1024), Yacoin (N = 32), Maxcoin and Blakecoin, whose header also
/// serves the 14-round BLAKE.
[[nodiscard]] const KnownAnswer& known_answer(HashFunction function);

}  // namespace ccminer
