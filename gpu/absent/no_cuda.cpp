// Implements gpu/gpu.h in a build without CUDA. It finds no GPU, and every function that needs one throws.
#include "gpu/gpu.h"
#include "util/error.h"

namespace ccminer {
namespace {

constexpr const char* kBuiltWithoutCuda =
    "this program was built without CUDA; install the CUDA Toolkit (12 or later) and build it again";

[[noreturn]] void refuse_gpu() {
    throw Error(ExitCode::no_device, kBuiltWithoutCuda);
}

}  // namespace

GpuInventory find_gpus() {
    return {{}, kBuiltWithoutCuda};
}

std::string cuda_toolkit_version() {
    return {};
}

std::unique_ptr<Backend> make_gpu_backend(const GpuInfo&, const GpuOptions&) {
    refuse_gpu();
}

KernelUsage inspect_kernel(const GpuInfo&, const KernelTraits&, const Pow&) {
    refuse_gpu();
}

LaunchConfig untuned_config(const GpuInfo&, const GpuOptions&, const Pow&) {
    refuse_gpu();
}

std::vector<TuningTrial> autotune_gpu(const GpuInfo&, const GpuOptions&, const Pow&, bool,
                                      const std::stop_token&) {
    refuse_gpu();
}

void self_test_gpu(const GpuInfo&, const GpuOptions&, std::optional<HashFunction>,
                   const std::function<void(const SelfTestResult&)>&, const std::stop_token&) {
    refuse_gpu();
}

std::unique_ptr<GpuHasher> make_gpu_hasher(const GpuInfo&, std::optional<char>) {
    refuse_gpu();
}

}  // namespace ccminer
