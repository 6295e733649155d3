// The self-test's part for batches of whole messages.
#pragma once

#include <string>

#include "gpu/gpu.h"

namespace ccminer {

/// Hashes large batches of several lengths and alignments with the letter's kernels, on the current card.
/// Returns what went wrong, or an empty string if all agree with the reference.
[[nodiscard]] std::string failure_in_batches(const GpuInfo& gpu, const KernelTraits& letter);

}  // namespace ccminer
