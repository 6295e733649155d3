// Which card an item of -d means.
#pragma once

#include "gpu/gpu.h"

namespace ccminer {

/// By CUDA index, by PCI address, or by a fragment of the name, where "#2" asks for the second match.
/// Null if no card matches.
[[nodiscard]] const GpuInfo* select_gpu(std::string_view selector, std::span<const GpuInfo> gpus);

}  // namespace ccminer
