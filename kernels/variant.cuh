// What a variant's file builds its ROMix kernels from. `Rows` is a class template over the scrypt's core.
#pragma once

#include "blake/device.h"
#include "keccak/device.h"
#include "kernels/kernel_interface.h"
#include "kernels/kernel_rows.h"
#include "salsa/romix.cuh"
#include "salsa/staggered.cuh"

namespace ccminer {

/// Compiled for the letter's largest block, so that every block up to it can launch.
template <char Letter, template <class> class Rows, class Schedule>
KernelEntry<RomixArgs> romix_of(HashFunction function) {
    constexpr int kMostThreads = kernel_row(Letter).max_warps * kLanes;
    static_assert(Rows<SalsaCore>::kThreadsPerHash == kernel_row(Letter).threads_per_hash);
    return {function == HashFunction::scrypt ? romix<Rows<SalsaCore>, Schedule, kMostThreads>
                                             : romix<Rows<ChaChaCore>, Schedule, kMostThreads>,
            Rows<SalsaCore>::kSharedBytes};
}

template <char Letter, template <class> class Rows>
KernelEntry<RomixArgs> lockstep_romix(const RomixNeeds& needs) {
    return needs.gap == 1 ? romix_of<Letter, Rows, Lockstep<false>>(needs.function)
                          : romix_of<Letter, Rows, Lockstep<true>>(needs.function);
}

template <char Letter, template <class> class Rows>
KernelEntry<RomixArgs> staggered_romix(const RomixNeeds& needs) {
    // From this gap on, an idle turn in each step costs less than the waiting that a second warp leaves.
    constexpr std::uint32_t kWideGap = 8;
    const bool sit_out = needs.gap >= kWideGap || (needs.gap > 1 && needs.one_warp_a_scheduler);
    return sit_out ? romix_of<Letter, Rows, Staggered<true>>(needs.function)
                   : romix_of<Letter, Rows, Staggered<false>>(needs.function);
}

}  // namespace ccminer
