// The Keccak sponge as FIPS 202 states it. The original Keccak differs from SHA-3 only in its padding.
#pragma once

#include "util/bytes.h"

namespace ccminer {

using Hash512 = std::array<std::uint8_t, 64>;

[[nodiscard]] Hash256 keccak256(ByteView message);
[[nodiscard]] Hash512 keccak512(ByteView message);
[[nodiscard]] Hash256 sha3_256(ByteView message);
[[nodiscard]] Hash512 sha3_512(ByteView message);

}  // namespace ccminer
