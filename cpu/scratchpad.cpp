#include "cpu/scratchpad.h"

#include <sys/mman.h>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {

CpuScratchpad::CpuScratchpad(std::size_t rows) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    const std::size_t bytes = (rows * sizeof(simd::Row) + kHugePage - 1) / kHugePage * kHugePage;
    std::size_t mapped = bytes + kHugePage;
    void* start = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        throw Error(
            ExitCode::initialisation,
            formatted("the system refused {} for a scratchpad; use fewer threads (-t) or free some memory",
                      size_text(bytes)));
    }
    mapping_ = {start, Unmap{mapped}};
    rows_ = static_cast<simd::Row*>(std::align(kHugePage, bytes, start, mapped));
    madvise(rows_, bytes, MADV_HUGEPAGE);  // only advice: small pages work too
}

void CpuScratchpad::Unmap::operator()(void* mapping) const {
    munmap(mapping, bytes);
}

}  // namespace ccminer
