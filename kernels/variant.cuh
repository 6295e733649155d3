// What a variant's file needs: the helpers that it holds, and the templates that make its ROMix kernels.
// `Rows` and `Schedule` are explained in salsa/romix.cuh. Here `Rows` is a template that still takes
// SalsaCore or ChaChaCore.
#pragma once

#include "kernels/blake_scan.h"
#include "kernels/keccak_scan.h"
#include "kernels/kernel_rows.h"
#include "kernels/texture.h"
#include "salsa/romix.cuh"

namespace ccminer {

/// Returns the ROMix kernel for the function. It is compiled for the letter's largest block, so that every
/// block up to that size can launch.
template <char Letter, template <class> class Rows, class Schedule>
KernelEntry<RomixArgs> romix_of(HashFunction function) {
    constexpr int kMaxThreads = kernel_row(Letter).max_warps * kWarpSize;
    static_assert(Rows<SalsaCore>::kThreadsPerHash == kernel_row(Letter).threads_per_hash);
    switch (scrypt_flavor(function)) {
        case ScryptFlavor::classic:
            return {romix<Rows<SalsaCore>, Schedule, kMaxThreads>, Rows<SalsaCore>::kSharedBytes};
        case ScryptFlavor::jane:
            return {romix<Rows<ChaChaCore>, Schedule, kMaxThreads>, Rows<ChaChaCore>::kSharedBytes};
    }
    return {};
}

/// Returns the kernel with the Lockstep schedule. A gap of 1 has its own, without the code that recomputes
/// rows.
template <char Letter, template <class> class Rows>
KernelEntry<RomixArgs> lockstep_romix(const RomixNeeds& needs) {
    return needs.gap == 1 ? romix_of<Letter, Rows, Lockstep<false>>(needs.function)
                          : romix_of<Letter, Rows, Lockstep<true>>(needs.function);
}

}  // namespace ccminer
