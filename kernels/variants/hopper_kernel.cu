// Letter H. It works like A, but the bulk copy engine (TMA) stores the tile. That saves a pass through the
// registers, and so energy, which is what limits scrypt at small N. Its Keccak filter uses Hopper's large
// shared memory to skip most of the first two rounds.
#include "kernels/variants/volta_kernel.h"
#include "salsa/folded.cuh"
#include "salsa/folded_rows.cuh"
#include "salsa/tile_rows.cuh"

namespace ccminer {

class HopperKernel final : public VoltaKernel {
public:
    explicit HopperKernel(const KernelTraits& traits) : VoltaKernel(traits, keccak_stepped_filter) {}

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return needs.may_fold() ? romix_of<'H', Folds, Folded>(needs.function)
                                : lockstep_romix<'H', Rows>(needs);
    }

private:
    template <class Core>
    using Rows = TileRows<Core, BulkStores, AsyncFetches>;
    template <class Core>
    using Folds = FoldedRows<Core, AsyncFetches>;
};

template <>
std::unique_ptr<KernelInterface> make_variant<'H'>() {
    return std::make_unique<HopperKernel>(kernel_row('H'));
}

}  // namespace ccminer
