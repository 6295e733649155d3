// Which of KernelInterface's methods each hash function uses.
#pragma once

#include "core/backend.h"
#include "kernels/kernel_interface.h"

namespace ccminer {

/// The methods of one function of the filter family.
struct FilterMethods {
    /// Calls the prepare_ method with the task. Throws UsageError if the function cannot take such a task.
    void (*prepare)(KernelInterface& kernel, const PowFunction& function, const Task& task,
                    cudaStream_t stream);
    void (KernelInterface::*scan)(const Launch& launch, NonceRange nonces, const HitLists& lists);
    KernelFit (*inspect)(const KernelInterface& kernel, unsigned warps);
    /// The function as a hash of whole messages, to be repeated PowFunction::hashes times.
    MessageHash message_hash;
    /// A thread takes at most so many nonces at a time.
    std::uint64_t nonces_per_thread = 1;
    /// A filter may widen its range by so many nonces, at the two ends together.
    std::uint64_t widening = 0;
};

/// The function must be of the filter family.
[[nodiscard]] const FilterMethods& filter_methods(HashFunction function);

/// Returns how the letter's main kernel for any function fits the current card.
[[nodiscard]] KernelFit inspect(const KernelInterface& kernel, const Pow& pow, const Geometry& geometry,
                                std::uint32_t gap);

}  // namespace ccminer
