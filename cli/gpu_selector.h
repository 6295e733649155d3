// Finds the card that an item of -d means.
#pragma once

#include "gpu/gpu.h"

namespace ccminer {

/// Returns the card that `selector` names, or null if none matches. A selector is a CUDA index, a PCI
/// address, or a part of the card's name. "#2" after the name asks for the second card that matches.
[[nodiscard]] const GpuInfo* select_gpu(std::string_view selector, std::span<const GpuInfo> gpus);

}  // namespace ccminer
