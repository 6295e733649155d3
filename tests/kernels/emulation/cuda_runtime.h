// Stands in for the part of the CUDA runtime that the program uses. Everything queued runs at once.
#pragma once

#include <chrono>
#include <map>

#include "tests/kernels/emulation/fibers.h"

// NOLINTBEGIN: CUDA's names and signatures
#define CUDART_VERSION 13000

struct alignas(16) uint4 {
    std::uint32_t x, y, z, w;
};

enum cudaError_t {
    cudaSuccess,
    cudaErrorMemoryAllocation,
    cudaErrorLaunchFailure,
    cudaErrorLaunchTimeout,
    cudaErrorInvalidValue,
    cudaErrorNoDevice,
    cudaErrorNotReady,
    cudaErrorInsufficientDriver,
    cudaErrorNoKernelImageForDevice,
    cudaErrorECCUncorrectable,
    cudaErrorIllegalAddress,
    cudaErrorAssert,
    cudaErrorHardwareStackError,
    cudaErrorIllegalInstruction,
    cudaErrorMisalignedAddress,
    cudaErrorInvalidAddressSpace,
    cudaErrorInvalidPc,
};
enum cudaDeviceAttr {
    cudaDevAttrMultiProcessorCount,
    cudaDevAttrMaxSharedMemoryPerBlockOptin,
    cudaDevAttrComputeCapabilityMajor,
    cudaDevAttrComputeCapabilityMinor,
    cudaDevAttrIntegrated,
    cudaDevAttrCanUseHostPointerForRegisteredMem,
    cudaDevAttrMaxTexture2DLinearWidth,
    cudaDevAttrMaxTexture2DLinearHeight,
    cudaDevAttrMaxTexture2DLinearPitch,
    cudaDevAttrMaxThreadsPerMultiProcessor,
    cudaDevAttrClockRate,
    cudaDevAttrMemoryClockRate,
    cudaDevAttrKernelExecTimeout,
    cudaDevAttrMemoryPoolsSupported,
};
enum cudaFuncCache { cudaFuncCachePreferShared, cudaFuncCachePreferL1 };
enum cudaResourceType { cudaResourceTypeLinear, cudaResourceTypePitch2D };
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeDevice };
constexpr int cudaFuncAttributePreferredSharedMemoryCarveout = 0,
              cudaFuncAttributeMaxDynamicSharedMemorySize = 1, cudaSharedmemCarveoutDefault = -1,
              cudaStreamNonBlocking = 1, cudaEventBlockingSync = 1, cudaHostAllocMapped = 2,
              cudaHostRegisterMapped = 2, cudaMemcpyDefault = 4, cudaChannelFormatKindUnsigned = 1,
              cudaAddressModeClamp = 1;

struct EmulatedStream {};
using cudaStream_t = EmulatedStream*;
using cudaEvent_t = std::chrono::steady_clock::time_point*;
using cudaTextureObject_t = unsigned long long;

struct cudaFuncAttributes {
    int numRegs, maxThreadsPerBlock, ptxVersion;
    std::size_t localSizeBytes;
};
struct cudaDeviceProp {
    const char* name;
    int major, minor, multiProcessorCount;
    std::size_t totalGlobalMem;
};
struct cudaPointerAttributes {
    cudaMemoryType type;
    int device;
};
struct cudaChannelFormatDesc {
    int x, y, z, w, f;
};
struct cudaTextureDesc {
    int addressMode[3];
};
struct cudaResourceDesc {
    cudaResourceType resType;
    struct {
        struct {
            void* devPtr;
            cudaChannelFormatDesc desc;
            std::size_t sizeInBytes;
        } linear;
        struct {
            void* devPtr;
            cudaChannelFormatDesc desc;
            std::size_t width, height, pitchInBytes;
        } pitch2D;
    } res;
};

const char* cudaGetErrorString(cudaError_t);
cudaError_t cudaGetLastError();
cudaError_t cudaDriverGetVersion(int*);
cudaError_t cudaGetDeviceCount(int*);
cudaError_t cudaGetDevice(int*);
cudaError_t cudaSetDevice(int);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp*, int);
cudaError_t cudaDeviceGetAttribute(int*, cudaDeviceAttr, int);
cudaError_t cudaDeviceGetPCIBusId(char*, std::size_t, int);
cudaError_t cudaDeviceSynchronize();

cudaError_t cudaMemGetInfo(std::size_t*, std::size_t*);
cudaError_t cudaMalloc(void**, std::size_t);
cudaError_t cudaFree(void*);
cudaError_t cudaMallocAsync(void**, std::size_t, cudaStream_t);
cudaError_t cudaFreeAsync(void*, cudaStream_t);
cudaError_t cudaHostAlloc(void**, std::size_t, int);
cudaError_t cudaFreeHost(void*);
cudaError_t cudaHostRegister(void*, std::size_t, int);
cudaError_t cudaHostUnregister(void*);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes*, const void*);
cudaError_t cudaMemcpyAsync(void*, const void*, std::size_t, int, cudaStream_t);
cudaError_t cudaMemsetAsync(void*, int, std::size_t, cudaStream_t);

cudaError_t cudaStreamCreateWithFlags(cudaStream_t*, int);
cudaError_t cudaStreamDestroy(cudaStream_t);
cudaError_t cudaStreamSynchronize(cudaStream_t);
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t*, int);
cudaError_t cudaEventDestroy(cudaEvent_t);
cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t);
cudaError_t cudaEventQuery(cudaEvent_t);
cudaError_t cudaEventSynchronize(cudaEvent_t);
cudaError_t cudaEventElapsedTime(float*, cudaEvent_t, cudaEvent_t);

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(std::size_t*, const cudaChannelFormatDesc*, int);
cudaError_t cudaCreateTextureObject(cudaTextureObject_t*, const cudaResourceDesc*, const cudaTextureDesc*,
                                    void*);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t);

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes*, const void*);
cudaError_t cudaFuncSetAttribute(const void*, int, int);
cudaError_t cudaFuncSetCacheConfig(const void*, cudaFuncCache);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int*, const void*, int, std::size_t);
// NOLINTEND

namespace emulation {

/// The properties of the one emulated card, which a test may change, and a record of what was done on it.
struct Card {
    int major = 9;
    int minor = 0;
    std::size_t memory_bytes = std::size_t{256} << 20;
    std::size_t shared_bytes = std::size_t{227} << 10;
    std::size_t linear_texels = std::size_t{1} << 20;
    std::size_t pinnable_bytes = SIZE_MAX;
    bool has_code = true;
    bool launches_fail = false;
    bool launches_do_nothing = false;

    std::map<void*, std::size_t> pinned;  ///< the size of each registered range of the host, by its address
    std::uint64_t launches = 0;
    std::uint64_t texels_read[2] = {};  ///< by cudaResourceType
};

Card& card();

cudaError_t launch(dim3 grid, dim3 block, std::size_t shared_bytes, const std::function<void()>& kernel);
uint4 fetch_texel(cudaTextureObject_t texture, cudaResourceType type, std::size_t x, std::size_t y);

}  // namespace emulation

template <class Args>
cudaError_t cudaLaunchKernel(  // NOLINT(readability-identifier-naming)
    void (*kernel)(Args), dim3 grid, dim3 block, void** arguments, std::size_t shared_bytes,
    cudaStream_t /*stream*/) {
    return emulation::launch(grid, block, shared_bytes, [&] { kernel(*static_cast<Args*>(arguments[0])); });
}
