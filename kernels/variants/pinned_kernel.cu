// Letter p. It works like v, but some of each scratchpad's rows lie in the host's pinned memory. That makes
// room for more hashes on a card whose own memory is too small to keep it busy.
#include "kernels/variants/volta_kernel.h"
#include "salsa/host_rows.cuh"
#include "salsa/overlapped.cuh"

namespace ccminer {

class PinnedKernel final : public VoltaKernel {
public:
    using VoltaKernel::VoltaKernel;

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return romix_of<kHostMemoryLetter, HostRows, Overlapped>(needs.function);
    }
};

template <>
std::unique_ptr<KernelInterface> make_variant<kHostMemoryLetter>() {
    return std::make_unique<PinnedKernel>(kernel_row(kHostMemoryLetter));
}

}  // namespace ccminer
