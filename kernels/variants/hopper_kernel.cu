// H: as A, but the bulk copy engine stores the tile. That saves a pass through the registers, and so energy,
// which is what limits scrypt at small N. Keccak spends Hopper's large shared memory on skipping most of two
// rounds.
#include "kernels/variant.cuh"
#include "salsa/folded.cuh"
#include "salsa/folded_rows.cuh"
#include "salsa/tile_rows.cuh"

namespace ccminer {

class HopperKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

private:
    template <class Core>
    using Rows = TileRows<Core, BulkStores, AsyncFetches>;
    template <class Core>
    using Folds = FoldedRows<Core, AsyncFetches>;

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return needs.may_fold() ? romix_of<'H', Folds, Folded>(needs.function)
                                : lockstep_romix<'H', Rows>(needs);
    }
    [[nodiscard]] KernelEntry<FilterArgs> keccak_entry(unsigned warps) const override {
        return keccak_stepped_filter(warps, most_shared_bytes());
    }
    [[nodiscard]] KernelEntry<FilterArgs> blake_entry(int rounds) const override {
        return blake_two_pipe_filter(rounds);
    }
};

template <>
std::unique_ptr<KernelInterface> make_variant<'H'>() {
    return std::make_unique<HopperKernel>(kernel_row('H'));
}

}  // namespace ccminer
