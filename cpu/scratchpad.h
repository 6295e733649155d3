// One thread's memory for ROMix.
#pragma once

#include <memory>

#include "cpu/simd/path.h"

namespace ccminer {

/// Asks for transparent huge pages, without which nearly every random read also misses the TLB. The pages
/// arrive as they are first written, so they lie on the memory node of the thread that uses them.
class CpuScratchpad {
public:
    /// Throws Error if the system refuses.
    explicit CpuScratchpad(std::size_t rows);

    [[nodiscard]] simd::Row* rows() const { return rows_; }

private:
    struct Unmap {
        std::size_t bytes;
        void operator()(void* mapping) const;
    };

    std::unique_ptr<void, Unmap> mapping_{nullptr, Unmap{0}};
    simd::Row* rows_ = nullptr;
};

}  // namespace ccminer
