// Macros for code that is compiled both for the host and for the GPU.
#pragma once

// Marks an inline function that both the host and the GPU can call. It has nothing to do with shared memory.
#ifdef __CUDACC__
#define CCM_SHARED __host__ __device__ __forceinline__
#else
#define CCM_SHARED [[gnu::always_inline]] inline
#endif

// Unrolls the next loop fully, so that its array indexes are constants and the array lives in registers.
#if defined(__CUDA_ARCH__) || (defined(__clang__) && !defined(__CUDACC__))
#define CCM_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define CCM_UNROLL
#else
#define CCM_UNROLL _Pragma("GCC unroll 128")
#endif

// Unrolls the next loop `times` times on the device, where code size decides speed; 1 keeps it rolled.
#ifdef __CUDA_ARCH__
#define CCM_PRAGMA(text) _Pragma(#text)
#define CCM_UNROLL_BY(times) CCM_PRAGMA(unroll times)
#else
#define CCM_UNROLL_BY(times)
#endif
