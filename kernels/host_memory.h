// Memory of the host that the current card can address as one block.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stop_token>

namespace ccminer {

/// cudaHostAlloc cannot be interrupted, and on 16 GiB it takes 8 s, and another 2.6 s when the program ends.
/// This pins huge pages in chunks instead, which takes 4.7 s and 0.5 s.
class HostMemory {
public:
    /// Takes only address space.
    explicit HostMemory(std::uint64_t capacity);
    ~HostMemory();
    HostMemory(const HostMemory&) = delete;
    HostMemory& operator=(const HostMemory&) = delete;

    /// The block, with at least its first `bytes` pinned. Throws DeviceError, or Interrupted after `stop`.
    [[nodiscard]] void* pin(std::uint64_t bytes, const std::stop_token& stop);

private:
    std::size_t capacity_;
    void* mapping_;
    std::byte* block_;  ///< at the mapping's first whole huge page
    std::size_t pinned_ = 0;
};

}  // namespace ccminer
