// What a variant's file needs: the helpers that it holds, and the templates that make its ROMix kernels.
// `Rows` is a class template over the scrypt's core.
#pragma once

#include "kernels/blake_scan.h"
#include "kernels/keccak_scan.h"
#include "kernels/kernel_rows.h"
#include "kernels/texture.h"
#include "salsa/romix.cuh"

namespace ccminer {

/// Compiled for the letter's largest block, so that every block up to it can launch.
template <char Letter, template <class> class Rows, class Schedule>
KernelEntry<RomixArgs> romix_of(HashFunction function) {
    constexpr int kMaxThreads = kernel_row(Letter).max_warps * kLanes;
    static_assert(Rows<SalsaCore>::kThreadsPerHash == kernel_row(Letter).threads_per_hash);
    switch (scrypt_flavor(function)) {
        case ScryptFlavor::classic:
            return {romix<Rows<SalsaCore>, Schedule, kMaxThreads>, Rows<SalsaCore>::kSharedBytes};
        case ScryptFlavor::jane:
            return {romix<Rows<ChaChaCore>, Schedule, kMaxThreads>, Rows<ChaChaCore>::kSharedBytes};
    }
    return {};
}

template <char Letter, template <class> class Rows>
KernelEntry<RomixArgs> lockstep_romix(const RomixNeeds& needs) {
    return needs.gap == 1 ? romix_of<Letter, Rows, Lockstep<false>>(needs.function)
                          : romix_of<Letter, Rows, Lockstep<true>>(needs.function);
}

}  // namespace ccminer
