#include "kernels/cuda_resources.h"

#include <algorithm>

#include "kernels/kernel_table.h"
#include "util/error.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Returns whether the error is "sticky": by CUDA's manual, the process cannot use the card again after it.
bool is_sticky(cudaError_t error) {
    constexpr cudaError_t kSticky[] = {cudaErrorECCUncorrectable,   cudaErrorIllegalAddress,
                                       cudaErrorLaunchTimeout,      cudaErrorAssert,
                                       cudaErrorHardwareStackError, cudaErrorIllegalInstruction,
                                       cudaErrorMisalignedAddress,  cudaErrorInvalidAddressSpace,
                                       cudaErrorInvalidPc,          cudaErrorLaunchFailure};
    // These are given by number, since a new driver also reports them to a toolkit that has no names for
    // them.
    constexpr int kContained = 226;
    constexpr int kTensorMemoryLeak = 721;
    constexpr int kMpsClientTerminated = 810;
    constexpr int kExternalDevice = 911;
    constexpr int kNewerSticky[] = {kContained, kTensorMemoryLeak, kMpsClientTerminated, kExternalDevice};
    return std::ranges::count(kSticky, error) + std::ranges::count(kNewerSticky, static_cast<int>(error)) !=
           0;
}

/// Returns advice to append to the error's message, or an empty string if there is none.
std::string remedy_for(cudaError_t error) {
    if (error == cudaErrorNoKernelImageForDevice) {
        const int device = current_device();
        const ComputeCapability card{device_attribute(cudaDevAttrComputeCapabilityMajor, device),
                                     device_attribute(cudaDevAttrComputeCapabilityMinor, device)};
        return "; " + missing_code_remedy(card, CUDART_VERSION / 1000);
    }
    if (error == cudaErrorMemoryAllocation)
        return "; end other programs on the card, or ask for less with --max-memory, -l or -L";
    return error == cudaErrorLaunchTimeout ? "; use --interactive 1" : "";
}

}  // namespace

void check_cuda(cudaError_t result, std::string_view doing) {
    if (result == cudaSuccess) return;
    // Reading the error clears it, so that it is not blamed on a later call.
    static_cast<void>(cudaGetLastError());
    const std::string message =
        formatted("{} failed: {}{}", doing, cudaGetErrorString(result), remedy_for(result));
    if (is_sticky(result)) throw DeviceLost(message);
    throw DeviceError(message);
}

void log_cuda_failure(cudaError_t result, std::string_view doing) noexcept {
    if (result != cudaSuccess) log::debug("{} failed: {}", doing, cudaGetErrorString(result));
}

int device_attribute(cudaDeviceAttr attribute, int device) {
    int value = 0;
    check_cuda(cudaDeviceGetAttribute(&value, attribute, device), "reading the card's properties");
    return value;
}

int current_device() {
    int device = 0;
    check_cuda(cudaGetDevice(&device), "finding the current card");
    return device;
}

void use_device(int device) {
    check_cuda(cudaSetDevice(device), "opening the card");
}

Stream make_stream() {
    cudaStream_t stream = nullptr;
    check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    return Stream(stream);
}

Event make_event() {
    cudaEvent_t event = nullptr;
    check_cuda(cudaEventCreateWithFlags(&event, cudaEventBlockingSync), "creating an event");
    return Event(event);
}

void* allocate_on_device(std::uint64_t bytes) {
    void* memory = nullptr;
    check_cuda(cudaMalloc(&memory, bytes), formatted("allocating {} on the card", size_text(bytes)));
    return memory;
}

void* allocate_pinned(std::uint64_t bytes) {
    void* memory = nullptr;
    check_cuda(cudaHostAlloc(&memory, bytes, cudaHostAllocMapped),
               formatted("pinning {} of host memory", size_text(bytes)));
    return memory;
}

void copy_async(void* to, const void* from, std::uint64_t bytes, cudaStream_t stream) {
    check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "copying to or from the card");
}

void await_stream(cudaStream_t stream) {
    const Event done = make_event();
    check_cuda(cudaEventRecord(done.get(), stream), "recording an event");
    check_cuda(cudaEventSynchronize(done.get()), "running a kernel");
}

}  // namespace ccminer
