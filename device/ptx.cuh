// The PTX instructions that CUDA C++ has no name for. The tests' emulated card replaces this one file.
// two_pipes.cuh explains the ALU and the multiply pipe.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#define CCM_DEVICE __device__ __forceinline__
#define CCM_DEVICE_CALL __device__ __noinline__

// This is the compute capability being compiled for, such as 900. Code that needs a later card is never
// launched on this one, and only has to compile.
#ifdef __CUDA_ARCH__
#define CCM_CAPABILITY __CUDA_ARCH__
#else
#define CCM_CAPABILITY 0
#endif

namespace ccminer {

/// Returns the block's dynamic shared memory.
CCM_DEVICE uint4* block_shared() {
    extern __shared__ __align__(128) uint4 shared_memory[];
    return shared_memory;
}

/// Returns a ^ b ^ c. Like each lop3_ function, it is always one LOP3 instruction. Left to itself the
/// compiler would compute b ^ c once for several uses, which takes more instructions.
CCM_DEVICE std::uint32_t lop3_xor(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    std::uint32_t result;
    asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

/// Returns a ^ (~b & c).
CCM_DEVICE std::uint32_t lop3_xor_and_not(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    std::uint32_t result;
    asm("lop3.b32 %0, %1, %2, %3, 0xd2;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

/// Returns (a ^ b) & c.
CCM_DEVICE std::uint32_t lop3_xor_and(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    std::uint32_t result;
    asm("lop3.b32 %0, %1, %2, %3, 0x28;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

/// Returns (a & b) ^ c.
CCM_DEVICE std::uint32_t lop3_and_xor(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    std::uint32_t result;
    asm("lop3.b32 %0, %1, %2, %3, 0x6a;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

/// Returns the bits of a where the mask has ones, and those of b elsewhere.
CCM_DEVICE std::uint32_t lop3_select(std::uint32_t mask, std::uint32_t a, std::uint32_t b) {
    std::uint32_t result;
    asm("lop3.b32 %0, %1, %2, %3, 0xca;" : "=r"(result) : "r"(mask), "r"(a), "r"(b));
    return result;
}

/// Returns a + b, computed on the ALU. Only the ALU can add three terms, so `zero` must be a 0 that the
/// compiler cannot see.
CCM_DEVICE std::uint32_t add_three(std::uint32_t a, std::uint32_t b, std::uint32_t zero) {
    std::uint32_t result;
    asm("{.reg .b32 t; add.u32 t, %1, %2; add.u32 %0, t, %3;}" : "=r"(result) : "r"(a), "r"(b), "r"(zero));
    return result;
}

/// The assembler moves no instruction across this one, whose only effect is to increment a profiler's
/// counter.
CCM_DEVICE void scheduling_fence() {
    asm volatile("pmevent 0;");
}

/// Returns a * b + c. It runs on the multiply pipe, provided that the compiler cannot see the value of b.
CCM_DEVICE std::uint32_t multiply_add(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    std::uint32_t result;
    asm("mad.lo.u32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

/// Returns (x >> 16) + addend, computed on the multiply pipe as the dot product of x's halves with (0, 1).
CCM_DEVICE std::uint32_t add_high_half(std::uint32_t x, std::uint32_t addend) {
#if CCM_CAPABILITY >= 610
    return __dp2a_lo(x, 0x0100U, addend);
#else
    return (x >> 16) + addend;
#endif
}

CCM_DEVICE std::uint32_t max_across_warp(std::uint32_t x) {
#if CCM_CAPABILITY >= 800
    return __reduce_max_sync(~0U, x);
#else
    for (int distance = 16; distance > 0; distance /= 2) x = max(x, __shfl_xor_sync(~0U, x, distance));
    return x;
#endif
}

CCM_DEVICE std::int32_t sum_across_warp(std::int32_t x) {
#if CCM_CAPABILITY >= 800
    return __reduce_add_sync(~0U, x);
#else
    for (int distance = 16; distance > 0; distance /= 2) x += __shfl_xor_sync(~0U, x, distance);
    return x;
#endif
}

CCM_DEVICE std::uint32_t shared_address(const void* pointer) {
    return static_cast<std::uint32_t>(__cvta_generic_to_shared(pointer));
}

// The next five functions are predicated instructions. An `if` would become either a branch, across which the
// compiler cannot move the surrounding arithmetic, or a select, which occupies the ALU.

/// Sets `to` to `from` if `wanted`, by a multiplication with a 1 that the compiler cannot see.
CCM_DEVICE void move_if(bool wanted, std::uint32_t& to, std::uint32_t from, std::uint32_t hidden_one) {
    asm("{.reg .pred p; setp.ne.u32 p, %3, 0; @p mul.lo.u32 %0, %1, %2;}"
        : "+r"(to)
        : "r"(from), "r"(hidden_one), "r"(static_cast<std::uint32_t>(wanted)));
}

/// Inverts x if `flags` has the bit `flag`. It computes -x - 1, which runs on the multiply pipe.
CCM_DEVICE void invert_if(std::uint32_t flags, std::uint32_t flag, std::uint32_t& x,
                          std::uint32_t hidden_minus_one) {
    asm("{.reg .pred p; .reg .b32 t; and.b32 t, %2, %3; setp.ne.u32 p, t, 0; @p mad.lo.u32 %0, %0, %1, -1;}"
        : "+r"(x)
        : "r"(hidden_minus_one), "r"(flags), "r"(flag));
}

/// Loads four words from shared memory if `wanted`.
CCM_DEVICE void load_shared_if(bool wanted, std::uint32_t* to, const uint4* from) {
    asm volatile("{.reg .pred p; setp.ne.u32 p, %5, 0; @p ld.shared.v4.u32 {%0, %1, %2, %3}, [%4];}"
                 : "+r"(to[0]), "+r"(to[1]), "+r"(to[2]), "+r"(to[3])
                 : "r"(shared_address(from)), "r"(static_cast<std::uint32_t>(wanted))
                 : "memory");
}

/// Loads four words from global memory if `wanted`.
CCM_DEVICE void load_global_if(bool wanted, std::uint32_t* to, const uint4* from) {
    asm volatile("{.reg .pred p; setp.ne.u32 p, %5, 0; @p ld.global.v4.u32 {%0, %1, %2, %3}, [%4];}"
                 : "+r"(to[0]), "+r"(to[1]), "+r"(to[2]), "+r"(to[3])
                 : "l"(from), "r"(static_cast<std::uint32_t>(wanted))
                 : "memory");
}

/// If `wanted`, starts a copy from global to shared memory that passes through neither L1 nor registers.
CCM_DEVICE void start_async_load([[maybe_unused]] uint4* to, [[maybe_unused]] const uint4* from,
                                 [[maybe_unused]] bool wanted) {
#if CCM_CAPABILITY >= 800
    asm volatile("{.reg .pred p; setp.ne.u32 p, %2, 0; @p cp.async.cg.shared.global [%0], [%1], 16;}" ::"r"(
                     shared_address(to)),
                 "l"(from), "r"(static_cast<std::uint32_t>(wanted))
                 : "memory");
#else
    __trap();
#endif
}

/// Makes this thread arrive at the barrier once the copies that it has started are complete. The compiler
/// must be able to see that the whole warp gives the same barrier, or it turns this into a loop.
CCM_DEVICE void arrive_after_async_loads([[maybe_unused]] std::uint64_t* barrier) {
#if CCM_CAPABILITY >= 800
    asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(shared_address(barrier)) : "memory");
#endif
}

/// Sets up a barrier in shared memory (an mbarrier). Each time that `threads` threads have arrived, it ends
/// one phase and starts the next.
CCM_DEVICE void init_barrier([[maybe_unused]] std::uint64_t* barrier, [[maybe_unused]] unsigned threads) {
#if CCM_CAPABILITY >= 800
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(shared_address(barrier)), "r"(threads)
                 : "memory");
#endif
}

/// Returns whether the barrier's phase has ended, without waiting. `phase` is the phase's number, from 0,
/// modulo 2. The whole warp calls it together, but each thread may give another barrier.
CCM_DEVICE bool has_phase_ended([[maybe_unused]] std::uint64_t* barrier,
                                [[maybe_unused]] std::uint32_t phase) {
    std::uint32_t has_ended = 1;
#if CCM_CAPABILITY >= 800
    asm volatile("{.reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}"
                 : "=r"(has_ended)
                 : "r"(shared_address(barrier)), "r"(phase)
                 : "memory");
#endif
    return has_ended != 0;
}

/// Returns the same pointer, but hides from the compiler how it was computed. The compiler then keeps it in
/// registers, instead of computing it again in each iteration of a hot loop.
CCM_DEVICE uint4* opaque_global(uint4* pointer) {
    asm("" : "+l"(pointer));
    __builtin_assume(__isGlobal(pointer));
    return pointer;
}

/// Does the same for a pointer to shared memory.
template <class T>
CCM_DEVICE T* opaque_shared(T* pointer) {
    std::uint32_t address = shared_address(pointer);
    asm("" : "+r"(address));
    return static_cast<T*>(__cvta_shared_to_generic(address));
}

/// Returns threadIdx.x, which it reads again at each call. The compiler then cannot compute addresses that
/// depend on it ahead of a hot loop that has no register to keep them in.
CCM_DEVICE unsigned reread_thread_index() {
    unsigned index;
    asm volatile("mov.u32 %0, %%tid.x;" : "=r"(index));
    return index;
}

/// Waits for this thread's asynchronous copies.
CCM_DEVICE void await_async_loads() {
#if CCM_CAPABILITY >= 800
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

/// Makes this thread's writes to shared memory visible to the bulk copy engine (TMA).
CCM_DEVICE void release_to_bulk_engine() {
#if CCM_CAPABILITY >= 900
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
#endif
}

/// Starts a copy from shared to global memory by the bulk copy engine.
CCM_DEVICE void start_bulk_store([[maybe_unused]] uint4* to, [[maybe_unused]] const uint4* from,
                                 [[maybe_unused]] std::uint32_t bytes) {
#if CCM_CAPABILITY >= 900
    asm volatile(
        "cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2; cp.async.bulk.commit_group;" ::"l"(to),
        "r"(shared_address(from)), "r"(bytes)
        : "memory");
#else
    __trap();
#endif
}

/// Waits until this thread's bulk stores have read their source.
CCM_DEVICE void await_bulk_sources() {
#if CCM_CAPABILITY >= 900
    asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
#endif
}

/// Waits until ordinary loads see this thread's bulk stores.
CCM_DEVICE void await_bulk_stores() {
#if CCM_CAPABILITY >= 900
    asm volatile("cp.async.bulk.wait_group 0; fence.proxy.async.global;" ::: "memory");
#endif
}

}  // namespace ccminer
