#include "salsa/device.h"

#include "salsa/pbkdf2.cuh"

namespace ccminer {

static_assert(2 * Sha256Prf::kStateWords == keyed_state_words(HashFunction::scrypt));
static_assert(2 * Keccak512Prf::kStateWords == keyed_state_words(HashFunction::scrypt_jane));

Pbkdf2Kernels pbkdf2_kernels(HashFunction function) {
    if (function == HashFunction::scrypt) return {{pbkdf2_expand<Sha256Prf>}, {pbkdf2_finish<Sha256Prf>}};
    return {{pbkdf2_expand<Keccak512Prf>}, {pbkdf2_finish<Keccak512Prf>}};
}

}  // namespace ccminer
