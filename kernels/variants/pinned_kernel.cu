// p: as v, but some of each scratchpad's rows lie in the host's pinned memory. That makes room for more
// hashes on a card whose own memory leaves most of it idle.
#include "kernels/variant.cuh"
#include "salsa/host_rows.cuh"
#include "salsa/overlapped.cuh"

namespace ccminer {

class PinnedKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

private:
    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return romix_of<kHostMemoryLetter, HostRows, Overlapped>(needs.function);
    }
    [[nodiscard]] KernelEntry<FilterArgs> keccak_entry(unsigned warps) const override {
        return keccak_bit_sliced_filter(warps);
    }
    [[nodiscard]] KernelEntry<FilterArgs> blake_entry(int rounds) const override {
        return blake_two_pipe_filter(rounds);
    }
};

template <>
std::unique_ptr<KernelInterface> make_variant<kHostMemoryLetter>() {
    return std::make_unique<PinnedKernel>(kernel_row(kHostMemoryLetter));
}

}  // namespace ccminer
