// The proofs of work that are a scrypt.
#pragma once

#include <bit>

#include "core/pow.h"
#include "salsa/reference.h"

namespace ccminer {

/// Returns the proof of work of a header, which is both the password and the salt.
template <ScryptFlavor Flavor>
Hash256 scrypt_proof(ByteView header, std::uint32_t n, const std::stop_token& stop) {
    return scrypt(Flavor, header, header, n, stop);
}

inline std::string spell_as_n_factor(std::uint32_t n) {
    return ':' + std::to_string(std::countr_zero(n) - 1);
}

/// `-a scrypt` reads a number below 32 as an N-factor, and 0 as the default, so N = 2 has no spelling.
inline std::string spell_as_n(std::uint32_t n) {
    return n == 2 ? " with N = 2" : n < 32 ? spell_as_n_factor(n) : ':' + std::to_string(n);
}

inline constexpr PowFunction kScrypt{
    .id = HashFunction::scrypt,
    .name = "scrypt",
    .family = Family::romix,
    .reference = scrypt_proof<ScryptFlavor::classic>,
    // Litecoin's first block.
    .known_answer = {.header =
                         "010000000000000000000000000000000000000000000000000000000000000000000000d9ced4ed"
                         "1130f7b7faad9be25323ffafa33232a17c3edf6cfd97bee6bafbdd97b9aa8e4ef0ff0f1ecd513f7c",
                     .digest = "001e67b013726fd7382e9acb69165b4b6316227fb3156b5b414ba6340c050000",
                     .n = 1024},
    .spell_n = spell_as_n,
};

inline constexpr PowFunction kScryptJane{
    .id = HashFunction::scrypt_jane,
    .name = "scrypt-jane",
    .family = Family::romix,
    .reference = scrypt_proof<ScryptFlavor::jane>,
    // Yacoin's first block.
    .known_answer = {.header =
                         "0100000000000000000000000000000000000000000000000000000000000000000000004f24f24c"
                         "9df325e9dd69ccb721806db2f7d7579dfad391a57666f09f41768b67b4e38951ffff0f1e7df10100",
                     .digest = "e5531375f88f6038ffccfc3ac4aba952109a01ad5e41de3c111806c90f060000",
                     .n = 32},
    .spell_n = spell_as_n_factor,
};

}  // namespace ccminer
