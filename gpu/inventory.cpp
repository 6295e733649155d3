// Which cards there are, and what the kernels need on them.
#include <array>

#include "gpu/gpu.h"
#include "kernels/functions.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

std::string cuda_version_text(int version) {
    return formatted("{}.{}", version / 1000, version % 1000 / 10);
}

std::string why_no_gpu(cudaError_t result) {
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
        return "no NVIDIA driver was found; install one, and check it with nvidia-smi";
    }
    if (result == cudaErrorInsufficientDriver) {
        return formatted(
            "the driver supports CUDA {} but this program needs {}; update the driver, or build with "
            "an older toolkit",
            cuda_version_text(driver), cuda_toolkit_version());
    }
    return formatted("CUDA found no card ({}); check nvidia-smi and CUDA_VISIBLE_DEVICES",
                     cudaGetErrorString(result));
}

GpuInfo describe_gpu(int index) {
    cudaDeviceProp properties{};
    check_cuda(cudaGetDeviceProperties(&properties, index), "reading the card's properties");
    std::array<char, 32> address{};
    check_cuda(cudaDeviceGetPCIBusId(address.data(), address.size(), index), "reading the card's address");
    return {index,
            printable(properties.name),
            to_lower(address.data()),
            {properties.major, properties.minor},
            static_cast<unsigned>(properties.multiProcessorCount),
            properties.totalGlobalMem,
            static_cast<unsigned>(device_attribute(cudaDevAttrClockRate, index) / 1000),
            static_cast<unsigned>(device_attribute(cudaDevAttrMemoryClockRate, index) / 1000),
            device_attribute(cudaDevAttrKernelExecTimeout, index) != 0,
            device_attribute(cudaDevAttrIntegrated, index) != 0};
}

}  // namespace

std::string cuda_toolkit_version() {
    return cuda_version_text(CUDART_VERSION);
}

GpuInventory find_gpus() {
    int count = 0;
    const cudaError_t result = cudaGetDeviceCount(&count);
    if (result != cudaSuccess || count == 0)
        return {{}, why_no_gpu(result == cudaSuccess ? cudaErrorNoDevice : result)};
    GpuInventory inventory;
    for (int index = 0; index < count; ++index) inventory.gpus.push_back(describe_gpu(index));
    return inventory;
}

KernelUsage inspect_kernel(const GpuInfo& gpu, const KernelTraits& kernel, const Pow& pow) {
    use_device(gpu.index);
    const KernelFit fit = inspect(*make_kernel(kernel), pow, {gpu.multiprocessors, kSchedulers}, 1);
    const double resident_threads = fit.resident_blocks * kSchedulers * kWarpSize;
    return {fit.registers, fit.shared_bytes, fit.local_bytes,
            resident_threads / device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor, gpu.index)};
}

}  // namespace ccminer
