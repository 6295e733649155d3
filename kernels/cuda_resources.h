// Checked CUDA calls, and an owner for each kind of CUDA resource.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>

namespace ccminer {

/// Throws DeviceError unless `result` is success, or DeviceLost if the card cannot be used again. `doing`
/// names the call in the message, such as "creating a stream".
void check_cuda(cudaError_t result, std::string_view doing);

/// Logs a failure instead of throwing. It is for destructors.
void log_cuda_failure(cudaError_t result, std::string_view doing) noexcept;

[[nodiscard]] int device_attribute(cudaDeviceAttr attribute, int device);
[[nodiscard]] int current_device();
/// Makes that card the current one of the calling thread.
void use_device(int device);

template <auto Release>
struct CudaReleaser {
    template <class Handle>
    void operator()(Handle handle) const noexcept {
        log_cuda_failure(Release(handle), "releasing a resource");
    }
};

using Stream = std::unique_ptr<std::remove_pointer_t<cudaStream_t>, CudaReleaser<cudaStreamDestroy>>;
using Event = std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, CudaReleaser<cudaEventDestroy>>;
template <class T>
using DeviceArray = std::unique_ptr<T[], CudaReleaser<cudaFree>>;
/// Host memory that the device can address too.
template <class T>
using PinnedArray = std::unique_ptr<T[], CudaReleaser<cudaFreeHost>>;

/// Returns a stream that does not wait for the default stream.
[[nodiscard]] Stream make_stream();
/// Returns an event on which a waiting thread sleeps instead of spinning.
[[nodiscard]] Event make_event();

[[nodiscard]] void* allocate_on_device(std::uint64_t bytes);
[[nodiscard]] void* allocate_pinned(std::uint64_t bytes);

template <class T>
[[nodiscard]] DeviceArray<T> make_device_array(std::uint64_t count) {
    return DeviceArray<T>(static_cast<T*>(allocate_on_device(count * sizeof(T))));
}

template <class T>
[[nodiscard]] PinnedArray<T> make_pinned_array(std::uint64_t count) {
    return PinnedArray<T>(static_cast<T*>(allocate_pinned(count * sizeof(T))));
}

/// Queues a copy between any two kinds of memory.
void copy_async(void* to, const void* from, std::uint64_t bytes, cudaStream_t stream);

/// Sleeps until everything queued on the stream has finished.
void await_stream(cudaStream_t stream);

}  // namespace ccminer
