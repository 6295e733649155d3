// Which of KernelInterface's methods each hash function uses.
#pragma once

#include "core/backend.h"
#include "kernels/kernel_interface.h"

namespace ccminer {

/// How to scan one function of the filter family, which is Keccak, SHA-3 or BLAKE.
struct FilterMethods {
    /// Passes the task to the function's prepare_ method. Throws UsageError if the function cannot take such
    /// a task.
    void (*prepare)(KernelInterface& kernel, const PowFunction& function, const Task& task,
                    cudaStream_t stream);
    /// The function's do_ method.
    void (KernelInterface::*scan)(const Launch& launch, NonceRange nonces, const HitLists& lists);
    /// Calls the function's inspect_ method.
    KernelFit (*inspect)(const KernelInterface& kernel, unsigned warps);
    /// The batch hash that computes this function's digest when it is applied PowFunction::hashes times.
    MessageHash message_hash;
    /// The most nonces that a thread hashes in one iteration of its loop over the range.
    std::uint64_t nonces_per_thread = 1;
    /// A filter may round its range outward to whole runs of nonces. This is the most that it then adds to a
    /// range whose size is a multiple of this number.
    std::uint64_t widening = 0;
};

/// Returns the function's methods. The function must be of the filter family.
[[nodiscard]] const FilterMethods& filter_methods(HashFunction function);

/// Returns how the function's main kernel in that letter fits the current card. That is its filter or its
/// ROMix.
[[nodiscard]] KernelFit inspect(const KernelInterface& kernel, const Pow& pow, const Geometry& geometry,
                                std::uint32_t gap);

}  // namespace ccminer
