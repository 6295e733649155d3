#include "salsa/device.h"

#include "salsa/pbkdf2.cuh"

namespace ccminer {

static_assert(2 * Sha256Prf::kStateWords == keyed_state_words(HashFunction::scrypt));
static_assert(2 * Keccak512Prf::kStateWords == keyed_state_words(HashFunction::scrypt_jane));

Pbkdf2Kernels pbkdf2_kernels(HashFunction function) {
    switch (scrypt_flavor(function)) {
        case ScryptFlavor::classic:
            return {{pbkdf2_expand<Sha256Prf>}, {pbkdf2_finish<Sha256Prf>}};
        case ScryptFlavor::jane:
            return {{pbkdf2_expand<Keccak512Prf>}, {pbkdf2_finish<Keccak512Prf>}};
    }
    return {};
}

}  // namespace ccminer
