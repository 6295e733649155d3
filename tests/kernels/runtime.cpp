#include <cuda_runtime.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>
#include <vector>

namespace emulation {
namespace {

/// Card memory starts out as rubbish, and has a guard behind it that is checked when it is freed.
struct Heap {
    static constexpr std::size_t kGuardPieces = 256;
    static constexpr uint4 kRubbish{0xdeadbeef, 0x8badf00d, 0xfeedface, 0x0ddba115};

    std::mutex mutex;
    std::map<const void*, std::vector<uint4>> blocks;
    std::size_t used_bytes = 0;

    static std::size_t bytes_of(const std::vector<uint4>& block) {
        return (block.size() - kGuardPieces) * sizeof(uint4);
    }
};

Heap heap;

}  // namespace

Card& card() {
    static Card card;
    return card;
}

cudaError_t launch(dim3 grid, dim3 block, std::size_t shared_bytes, const std::function<void()>& kernel) {
    if (grid.x == 0 || block.x > 1024 || shared_bytes > card().shared_bytes) return cudaErrorInvalidValue;
    if (card().launches_fail) return cudaErrorLaunchFailure;
    static std::mutex mutex;  // The host streamer launches from several threads.
    const std::lock_guard lock(mutex);
    ++card().launches;
    if (!card().launches_do_nothing) run_grid(grid, block, shared_bytes, kernel);
    return cudaSuccess;
}

uint4 fetch_texel(cudaTextureObject_t texture, cudaResourceType type, std::size_t x, std::size_t y) {
    const auto& resource =
        *reinterpret_cast<const cudaResourceDesc*>(texture);  // NOLINT(performance-no-int-to-ptr)
    const auto& [linear, pitched] = resource.res;
    ++card().texels_read[type];
    if (type != resource.resType) return {};
    if (type == cudaResourceTypeLinear) {
        return x < linear.sizeInBytes / sizeof(uint4) ? static_cast<const uint4*>(linear.devPtr)[x] : uint4{};
    }
    if (x >= pitched.width || y >= pitched.height) return {};
    return static_cast<const uint4*>(pitched.devPtr)[y * pitched.pitchInBytes / sizeof(uint4) + x];
}

/// Implements the calls that only hand out a value.
template <class T>
cudaError_t give(T* result, const std::type_identity_t<T>& value) {
    *result = value;
    return cudaSuccess;
}

template <class T>
cudaError_t destroy(T* object) {
    delete object;
    return cudaSuccess;
}

}  // namespace emulation

using emulation::card;
using emulation::give;

// NOLINTBEGIN: CUDA's names and signatures
// clang-format off
const char* cudaGetErrorString(cudaError_t error) {
    return error == cudaErrorMemoryAllocation ? "out of memory" : "emulated failure";
}
cudaError_t cudaGetLastError() { return cudaSuccess; }
cudaError_t cudaDriverGetVersion(int* version) { return give(version, CUDART_VERSION); }
cudaError_t cudaGetDeviceCount(int* count) { return give(count, 1); }
cudaError_t cudaGetDevice(int* device) { return give(device, 0); }
cudaError_t cudaSetDevice(int device) { return device == 0 ? cudaSuccess : cudaErrorNoDevice; }
cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, int) { return give(stream, new EmulatedStream); }
cudaError_t cudaStreamDestroy(cudaStream_t stream) { return emulation::destroy(stream); }
cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned) { return cudaSuccess; }
cudaError_t cudaEventDestroy(cudaEvent_t event) { return emulation::destroy(event); }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t) { return give(event, std::chrono::steady_clock::now()); }
cudaError_t cudaEventQuery(cudaEvent_t) { return cudaSuccess; }
cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaSuccess; }

cudaError_t cudaMallocAsync(void** memory, std::size_t bytes, cudaStream_t) {
    return card().major >= 6 ? cudaMalloc(memory, bytes) : cudaErrorInvalidValue;
}
cudaError_t cudaFreeAsync(void* memory, cudaStream_t) { return cudaFree(memory); }
cudaError_t cudaHostAlloc(void** memory, std::size_t bytes, int) { return give(memory, std::malloc(bytes)); }

cudaError_t cudaFuncSetAttribute(const void*, int, int) { return cudaSuccess; }
cudaError_t cudaFuncSetCacheConfig(const void*, cudaFuncCache) { return cudaSuccess; }
// clang-format on

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int) {
    return give(properties, {"Emulated card", card().major, card().minor, 1, card().memory_bytes});
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
    const std::map<cudaDeviceAttr, int> attributes{
        {cudaDevAttrMultiProcessorCount, 1},
        {cudaDevAttrMaxSharedMemoryPerBlockOptin, card().shared_bytes},
        {cudaDevAttrComputeCapabilityMajor, card().major},
        {cudaDevAttrComputeCapabilityMinor, card().minor},
        {cudaDevAttrIntegrated, 0},
        {cudaDevAttrCanUseHostPointerForRegisteredMem, 1},
        {cudaDevAttrMaxTexture2DLinearWidth, 1024},
        {cudaDevAttrMaxTexture2DLinearHeight, 1000},
        {cudaDevAttrMaxTexture2DLinearPitch, 1 << 20},
        {cudaDevAttrMaxThreadsPerMultiProcessor, 1024},
        {cudaDevAttrMemoryPoolsSupported, card().major >= 6},
        {cudaDevAttrClockRate, 1000000},
        {cudaDevAttrMemoryClockRate, 1000000},
        {cudaDevAttrKernelExecTimeout, 0}};
    return give(value, attributes.at(attribute));
}

cudaError_t cudaDeviceGetPCIBusId(char* text, std::size_t size, int) {
    std::snprintf(text, size, "0000:3B:00.0");
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void*, int threads,
                                                          std::size_t shared) {
    return give(blocks,
                std::min<int>(1024 / threads, card().shared_bytes / std::max<std::size_t>(shared, 1)));
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, int) {
    return give(event, new std::chrono::steady_clock::time_point);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    return give(milliseconds, std::chrono::duration<float, std::milli>(*stop - *start).count());
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
    const std::lock_guard lock(emulation::heap.mutex);
    *total = card().memory_bytes;
    return give(free, *total - emulation::heap.used_bytes);
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
    auto& heap = emulation::heap;
    const std::lock_guard lock(heap.mutex);
    if (heap.used_bytes + bytes > card().memory_bytes) return cudaErrorMemoryAllocation;
    std::vector<uint4> block((bytes + 15) / 16 + heap.kGuardPieces, heap.kRubbish);
    *memory = block.data();
    heap.used_bytes += heap.bytes_of(block);
    heap.blocks.emplace(*memory, std::move(block));
    return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
    auto& heap = emulation::heap;
    const std::lock_guard lock(heap.mutex);
    const std::vector<uint4>& block = heap.blocks.at(memory);
    const bool guard_is_whole = std::all_of(
        block.end() - heap.kGuardPieces, block.end(),
        [&](const uint4& piece) { return std::memcmp(&piece, &heap.kRubbish, sizeof piece) == 0; });
    if (!guard_is_whole) {
        std::fputs("a kernel wrote past the end of its memory\n", stderr);
        std::abort();
    }
    heap.used_bytes -= heap.bytes_of(block);
    heap.blocks.erase(memory);
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* result, const void*) {
    return card().has_code ? give(result, {64, 1024, 90, 0}) : cudaErrorNoKernelImageForDevice;
}

cudaError_t cudaHostRegister(void* memory, std::size_t bytes, int) {
    if (bytes > card().pinnable_bytes) return cudaErrorMemoryAllocation;
    return card().pinned.emplace(memory, bytes).second ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaHostUnregister(void* memory) {
    return card().pinned.erase(memory) == 1 ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaFreeHost(void* memory) {
    std::free(memory);
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    const std::lock_guard lock(emulation::heap.mutex);
    const bool on_card = std::any_of(
        emulation::heap.blocks.begin(), emulation::heap.blocks.end(),
        [&](const auto& entry) { return pointer >= entry.first && pointer < &entry.second.back(); });
    return give(attributes, {on_card ? cudaMemoryTypeDevice : cudaMemoryTypeUnregistered, 0});
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, int, cudaStream_t) {
    std::memcpy(to, from, bytes);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* to, int value, std::size_t bytes, cudaStream_t) {
    std::memset(to, value, bytes);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(std::size_t* texels, const cudaChannelFormatDesc*, int) {
    return give(texels, card().linear_texels);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc*, void*) {
    return give(texture, reinterpret_cast<cudaTextureObject_t>(new cudaResourceDesc(*resource)));
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return emulation::destroy(reinterpret_cast<cudaResourceDesc*>(texture));
}
// NOLINTEND
