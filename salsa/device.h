// The scrypts' PBKDF2 kernels, which are the same for every letter.
#pragma once

#include "core/pow.h"
#include "salsa/romix_args.h"

namespace ccminer {

struct Pbkdf2Kernels {
    KernelEntry<Pbkdf2Args> expand;  ///< runs before ROMix, and makes each hash's first row
    KernelEntry<Pbkdf2Args> finish;  ///< runs after ROMix, and makes the digest
};

Pbkdf2Kernels pbkdf2_kernels(HashFunction function);

}  // namespace ccminer
