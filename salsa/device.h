// The scrypts' kernels that all letters share.
#pragma once

#include "core/pow.h"
#include "salsa/romix_args.h"

namespace ccminer {

struct Pbkdf2Kernels {
    KernelEntry<Pbkdf2Args> expand;
    KernelEntry<Pbkdf2Args> finish;
};

Pbkdf2Kernels pbkdf2_kernels(HashFunction function);

}  // namespace ccminer
