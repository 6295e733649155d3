// Launching a kernel, and asking what it needs.
#pragma once

#include "device/scan_args.h"
#include "kernels/cuda_resources.h"
#include "kernels/launch_config.h"

namespace ccminer {

struct Launch {
    Geometry geometry;
    cudaStream_t stream = nullptr;
};

/// Queues the kernel. A launch that the card refuses throws here. One that fails while it runs throws at the
/// next wait for the stream.
template <class Args>
void launch_kernel(const KernelEntry<Args>& entry, const Launch& launch, Args args) {
    void* arguments[] = {&args};
    check_cuda(cudaLaunchKernel(entry.function, dim3(launch.geometry.blocks),
                                dim3(launch.geometry.warps * kWarpSize), arguments,
                                entry.shared_bytes(launch.geometry.warps), launch.stream),
               "launching a kernel");
}

/// Returns the pointer by which the CUDA runtime's C interface identifies a kernel.
template <class Args>
[[nodiscard]] const void* symbol_of(const KernelEntry<Args>& entry) {
    return reinterpret_cast<const void*>(entry.function);
}

[[nodiscard]] inline cudaFuncAttributes attributes_of(const void* symbol) {
    cudaFuncAttributes attributes{};
    check_cuda(cudaFuncGetAttributes(&attributes, symbol), "loading a kernel");
    return attributes;
}

/// Returns the fewest blocks of `warps` warps that have at least `threads` threads.
[[nodiscard]] constexpr Geometry geometry_for(std::uint64_t threads, std::uint32_t warps) {
    return {static_cast<std::uint32_t>(divide_up(threads, std::uint64_t{warps} * kWarpSize)), warps};
}

}  // namespace ccminer
