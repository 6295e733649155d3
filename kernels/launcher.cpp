#include "kernels/launcher.h"

#include <algorithm>

#include "kernels/kernel_interface.h"

namespace ccminer {

Launcher::Launcher(const KernelInterface& kernel)
    : kernel_(kernel),
      multiprocessors_(device_attribute(cudaDevAttrMultiProcessorCount, device_)),
      max_shared_bytes_(device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, device_)),
      has_unified_l1_(device_attribute(cudaDevAttrComputeCapabilityMajor, device_) >= 7) {}

// A kernel's attributes apply to all workers on the card, so none of these may depend on the geometry.
void Launcher::configure(const void* symbol) const {
    if (!has_unified_l1_) {
        check_cuda(cudaFuncSetCacheConfig(symbol, kernel_.cache_config()),
                   "setting a kernel's cache preference");
        return;
    }
    check_cuda(cudaFuncSetAttribute(symbol, cudaFuncAttributePreferredSharedMemoryCarveout,
                                    kernel_.shared_mem_config()),
               "setting a kernel's shared-memory carve-out");
    check_cuda(cudaFuncSetAttribute(symbol, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    static_cast<int>(max_shared_bytes_)),
               "raising a kernel's shared-memory limit");
}

KernelFit Launcher::fit_of(const void* symbol, unsigned warps, unsigned shared_bytes) const {
    const cudaFuncAttributes attributes = attributes_of(symbol);
    const auto threads = static_cast<int>(warps * kWarpSize);
    // If the build only has PTX for a card older than the letter needs, the kernel lacks the letter's
    // instructions.
    const bool has_code =
        attributes.ptxVersion >= 10 * kernel_.get_major_version() + kernel_.get_minor_version();
    int resident = 0;
    if (has_code && warps <= kernel_.max_warps_per_block() && threads <= attributes.maxThreadsPerBlock &&
        shared_bytes <= max_shared_bytes_) {
        configure(symbol);
        check_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, symbol, threads, shared_bytes),
                   "computing a kernel's occupancy");
    }
    return {static_cast<unsigned>(attributes.numRegs), shared_bytes, attributes.localSizeBytes,
            static_cast<unsigned>(resident)};
}

HeaderWords words_of(const Header& header) {
    HeaderWords words{};
    words.count = static_cast<std::uint32_t>(header.size() / 4);
    for (std::size_t i = 0; i < words.count; ++i) words.word[i] = load_le32(&header.bytes()[4 * i]);
    return words;
}

ScanArgs scan_args(const Target& target, NonceRange nonces) {
    ScanArgs args{{}, nonces.first, static_cast<std::uint32_t>(nonces.count), {}, nullptr};
    std::ranges::copy(target.words, args.target.word);
    return args;
}

}  // namespace ccminer
