#include "kernels/host_memory.h"

#include <sys/mman.h>

#include <algorithm>

#include "kernels/cuda_resources.h"
#include "kernels/launch_config.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
/// A chunk of this size is pinned in under 0.1 s, and a stop request is noticed between chunks.
constexpr std::size_t kChunkBytes = std::size_t{256} << 20;

}  // namespace

HostMemory::HostMemory(std::uint64_t capacity)
    : capacity_(divide_up(capacity, kHugePageBytes) * kHugePageBytes),
      mapping_(mmap(nullptr, capacity_ + kHugePageBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                    -1, 0)) {
    if (mapping_ == MAP_FAILED)
        throw DeviceError(
            formatted("the system refused {} of its memory; lower --host-memory", size_text(capacity)));
    void* start = mapping_;
    std::size_t mapped = capacity_ + kHugePageBytes;
    block_ = static_cast<std::byte*>(std::align(kHugePageBytes, capacity_, start, mapped));
    madvise(block_, capacity_, MADV_HUGEPAGE);  // This is only advice: small pages work too.
}

HostMemory::~HostMemory() {
    for (std::size_t chunk = 0; chunk < pinned_; chunk += kChunkBytes)
        log_cuda_failure(cudaHostUnregister(block_ + chunk), "releasing the host's memory");
    munmap(mapping_, capacity_ + kHugePageBytes);
}

void* HostMemory::pin(std::uint64_t bytes, const std::stop_token& stop) {
    // Without this ability, each chunk would get an unrelated address on the card.
    if (device_attribute(cudaDevAttrCanUseHostPointerForRegisteredMem, current_device()) == 0)
        throw DeviceError("this driver cannot map the host's memory as one block; leave out --host-memory");
    while (pinned_ < bytes) {
        if (stop.stop_requested()) throw Interrupted();
        const std::size_t chunk = std::min(kChunkBytes, capacity_ - pinned_);
        check_cuda(cudaHostRegister(block_ + pinned_, chunk, cudaHostRegisterMapped),
                   formatted("pinning {} for --host-memory", size_text(pinned_ + chunk)));
        pinned_ += chunk;
    }
    return block_;
}

}  // namespace ccminer
