// scrypt with r = p = 1 as RFC 7914 states it, and scrypt-jane, which changes its two primitives.
#pragma once

#include <stop_token>

#include "salsa/flavor.h"
#include "util/bytes.h"

namespace ccminer {

/// Returns `size` bytes of PBKDF2 (RFC 8018) with one iteration of the flavor's HMAC.
[[nodiscard]] Bytes pbkdf2(ScryptFlavor flavor, ByteView password, ByteView salt, std::size_t size);

/// Returns 32 bytes of key. `n` must be a power of two. The call needs 128 n bytes of memory, and throws
/// Error if it cannot get them. It throws Interrupted within 100 ms of `stop`.
[[nodiscard]] Hash256 scrypt(ScryptFlavor flavor, ByteView password, ByteView salt, std::uint32_t n,
                             const std::stop_token& stop = {});

}  // namespace ccminer
