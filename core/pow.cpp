#include "core/pow.h"

#include <bit>

#include "util/format.h"

namespace ccminer {

std::string Pow::name() const {
    const int n_factor = std::countr_zero(n) - 1;
    switch (function) {
        case HashFunction::scrypt:
            // `-a` reads a number below 32 as an N-factor, and 0 as the default, so N = 2 has no spelling.
            if (n == 2) return "scrypt with N = 2";
            return n < 32 ? formatted("scrypt:{}", n_factor) : formatted("scrypt:{}", n);
        case HashFunction::scrypt_jane:
            return formatted("scrypt-jane:{}", n_factor);
        case HashFunction::keccak256:
            return "keccak";
        case HashFunction::blake256_14:
            return "blake";
        case HashFunction::blake256_8:
            return "blakecoin";
    }
    return {};
}

}  // namespace ccminer
