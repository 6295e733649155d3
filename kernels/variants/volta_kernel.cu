// V and v: rows pass through a tile in the unified L1, Keccak is bit-sliced, and BLAKE uses both integer
// pipes.
#include "kernels/variant.cuh"
#include "salsa/tile_rows.cuh"

namespace ccminer {

class VoltaKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

private:
    template <class Core>
    using Rows = TileRows<Core, LaneStores, LaneFetches>;

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return get_identifier() == 'V' ? lockstep_romix<'V', Rows>(needs) : staggered_romix<'v', Rows>(needs);
    }
    [[nodiscard]] KernelEntry<FilterArgs> keccak_entry(unsigned warps) const override {
        return keccak_bit_sliced_filter(warps);
    }
    [[nodiscard]] KernelEntry<FilterArgs> blake_entry(int rounds) const override {
        return blake_two_pipe_filter(rounds);
    }
};

template <>
std::unique_ptr<KernelInterface> make_variant<'V'>() {
    return std::make_unique<VoltaKernel>(kernel_row('V'));
}

template <>
std::unique_ptr<KernelInterface> make_variant<'v'>() {
    return std::make_unique<VoltaKernel>(kernel_row('v'));
}

}  // namespace ccminer
