// The two sets of primitives that a scrypt is made of.
#pragma once

#include <stdexcept>

#include "core/pow.h"

namespace ccminer {

enum class ScryptFlavor {
    classic,  ///< Salsa20/8 and HMAC-SHA-256
    jane,     ///< ChaCha20/8 and HMAC-Keccak-512
};

/// Returns the function's flavor. Kernels are chosen by a `switch` over it, which the compiler checks for a
/// missing case. A function of the ROMix family that is missing here fails the build in
/// kernels/functions.cpp.
constexpr ScryptFlavor scrypt_flavor(HashFunction function) {
    if (function == HashFunction::scrypt) return ScryptFlavor::classic;
    if (function == HashFunction::scrypt_jane) return ScryptFlavor::jane;
    throw std::logic_error("this function is no scrypt");
}

}  // namespace ccminer
