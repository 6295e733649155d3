// Pinned memory of the host, which the current card can address as one block. It serves --host-memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stop_token>

namespace ccminer {

/// This pins huge pages in chunks. For 16 GiB that takes 4.7 s, and releasing them takes 0.5 s. The obvious
/// way, cudaHostAlloc, takes 8 s and 2.6 s, and cannot be interrupted.
class HostMemory {
public:
    /// Reserves address space for `capacity` bytes, but uses no memory yet.
    explicit HostMemory(std::uint64_t capacity);
    ~HostMemory();
    HostMemory(const HostMemory&) = delete;
    HostMemory& operator=(const HostMemory&) = delete;

    /// Pins at least the block's first `bytes` and returns its address. Throws DeviceError if that fails, and
    /// Interrupted after `stop`.
    [[nodiscard]] void* pin(std::uint64_t bytes, const std::stop_token& stop);

private:
    std::size_t capacity_;
    void* mapping_;
    std::byte* block_;  ///< starts at the mapping's first whole huge page
    std::size_t pinned_ = 0;
};

}  // namespace ccminer
