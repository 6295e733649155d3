#include "tests/kernels/emulation/fibers.h"

#include <ucontext.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): CUDA's names
dim3 threadIdx;
dim3 blockIdx;
dim3 blockDim;
dim3 gridDim;
// NOLINTEND(readability-identifier-naming)

namespace emulation {
namespace {

/// This is not a power of two, so that the stacks' tops fall into different cache sets.
constexpr std::size_t kStackBytes = (std::size_t{64} << 10) + 1216;
constexpr std::size_t kGuardBytes = 4096;
constexpr std::uint8_t kPoison = 0xa5;

struct Copy {
    void* to;
    const void* from;
    std::size_t bytes;
};

struct Fiber {
    enum class State { ready, at_block_barrier, done };

    std::jmp_buf resume{};
    State state = State::done;
    unsigned meetings = 0;
    std::vector<Copy> copies;
    std::unique_ptr<char[]> stack{new char[kStackBytes]};
};

struct Machine {
    std::mutex mutex;
    std::deque<Fiber> fibers;
    Fiber* running = nullptr;
    std::jmp_buf scheduler{};
    const std::function<void()>* kernel = nullptr;
    /// There are two sets, since a thread reads one meeting's values after earlier threads have written the
    /// next's.
    std::array<std::array<std::uint32_t, 32>, 2> values{};
    alignas(128) std::array<std::uint8_t, (std::size_t{228} << 10) + kGuardBytes> shared{};
};

Machine machine;

/// swapcontext would make a system call at each of the many millions of switches.
[[gnu::noinline]] void switch_stacks(std::jmp_buf from, std::jmp_buf to) {
    if (_setjmp(from) == 0) _longjmp(to, 1);
}

void fiber_main() {
    for (;;) {
        switch_stacks(machine.running->resume, machine.scheduler);
        (*machine.kernel)();
        machine.running->state = Fiber::State::done;
    }
}

void add_fiber() {
    machine.running = &machine.fibers.emplace_back();
    ucontext_t context{};
    getcontext(&context);
    context.uc_stack = {machine.running->stack.get(), 0, kStackBytes};
    makecontext(&context, fiber_main, 0);
    if (_setjmp(machine.scheduler) == 0) setcontext(&context);
}

/// Runs the warp that starts with thread `first`, until each of its threads is done or waits for the block.
void run_warp(unsigned first) {
    std::array<Fiber*, 32> lanes{};
    for (unsigned lane = 0; lane < 32; ++lane) lanes[lane] = &machine.fibers[first + lane];
    for (bool any_ran = true; any_ran;) {
        any_ran = false;
        threadIdx.x = first;
        for (Fiber* fiber : lanes) {
            if (fiber->state == Fiber::State::ready) {
                machine.running = fiber;
                switch_stacks(machine.scheduler, fiber->resume);
                any_ran = true;
            }
            ++threadIdx.x;
        }
    }
}

void run_block() {
    for (unsigned thread = 0; thread < blockDim.x; ++thread) {
        Fiber& fiber = machine.fibers[thread];
        fiber.state = Fiber::State::ready;
        fiber.meetings = 0;
        fiber.copies.clear();
    }
    for (bool any_waits = true; any_waits;) {
        // The last warp runs first, since kernels tend to have the first prepare things for the others.
        for (unsigned end = blockDim.x; end > 0; end -= 32) run_warp(end - 32);
        any_waits = false;
        for (Fiber& fiber : machine.fibers) {
            if (fiber.state != Fiber::State::at_block_barrier) continue;
            fiber.state = Fiber::State::ready;
            any_waits = true;
        }
    }
}

}  // namespace

void run_grid(dim3 grid, dim3 block, std::size_t shared_bytes, const std::function<void()>& kernel) {
    const std::lock_guard lock(machine.mutex);
    while (machine.fibers.size() < block.x) add_fiber();
    machine.kernel = &kernel;
    gridDim = grid;
    blockDim = block;
    const std::span guard(&machine.shared.at(shared_bytes), kGuardBytes);
    for (blockIdx.x = 0; blockIdx.x < grid.x; ++blockIdx.x) {
        std::memset(machine.shared.data(), kPoison, shared_bytes + kGuardBytes);
        run_block();
        if (std::count(guard.begin(), guard.end(), kPoison) != kGuardBytes) {
            throw std::logic_error("a block wrote past its shared memory");
        }
    }
}

void* block_shared_memory() {
    return machine.shared.data();
}

const std::array<std::uint32_t, 32>& meet_warp(std::uint32_t value) {
    auto& values = machine.values[machine.running->meetings++ % 2];
    values[threadIdx.x % 32] = value;
    switch_stacks(machine.running->resume, machine.scheduler);
    return values;
}

void meet_block() {
    machine.running->state = Fiber::State::at_block_barrier;
    switch_stacks(machine.running->resume, machine.scheduler);
}

void defer_copy(void* to, const void* from, std::size_t bytes) {
    machine.running->copies.push_back({to, from, bytes});
}

void complete_copies() {
    for (const Copy& copy : machine.running->copies) std::memcpy(copy.to, copy.from, copy.bytes);
    machine.running->copies.clear();
}

}  // namespace emulation
