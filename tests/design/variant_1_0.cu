// The variant in the manual of version 1.0, which must keep compiling as it is.
// clang-format off
#include "kernels/variant.cuh"
#include "salsa/tile_rows.cuh"

namespace ccminer {

class MyKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

private:
    template <class Core>
    using Rows = TileRows<Core, BulkStores, LaneFetches>;

    KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return lockstep_romix<'M', Rows>(needs);
    }
    KernelEntry<FilterArgs> keccak_entry(unsigned warps) const override { return keccak_funnel_filter(warps); }
    KernelEntry<FilterArgs> blake_entry(int rounds) const override { return blake_plain_filter(rounds); }
};

template <>
std::unique_ptr<KernelInterface> make_variant<'M'>() {
    return std::make_unique<MyKernel>(kernel_row('M'));
}

}  // namespace ccminer
