#include "kernels/cuda_resources.h"

#include <algorithm>

#include "util/error.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The errors that the runtime's manual says end a process's use of the card.
bool is_sticky(cudaError_t error) {
    constexpr cudaError_t kSticky[] = {cudaErrorECCUncorrectable,   cudaErrorIllegalAddress,
                                       cudaErrorLaunchTimeout,      cudaErrorAssert,
                                       cudaErrorHardwareStackError, cudaErrorIllegalInstruction,
                                       cudaErrorMisalignedAddress,  cudaErrorInvalidAddressSpace,
                                       cudaErrorInvalidPc,          cudaErrorLaunchFailure};
    return std::ranges::count(kSticky, error) != 0;
}

}  // namespace

void check_cuda(cudaError_t result, std::string_view doing) {
    if (result == cudaSuccess) return;
    // Reading the error clears it, so that it is not blamed on a later call.
    static_cast<void>(cudaGetLastError());
    const std::string_view remedy = result == cudaErrorNoKernelImageForDevice
                                        ? "; build again with this card's architecture in CUDA_ARCHS"
                                    : result == cudaErrorMemoryAllocation
                                        ? "; end other programs on the card, or ask for less with -l or -L"
                                    : result == cudaErrorLaunchTimeout ? "; use --interactive 1"
                                                                       : "";
    const std::string message = formatted("{} failed: {}{}", doing, cudaGetErrorString(result), remedy);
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
