// Letters A and a. They work like V, but rows are copied into the shared-memory tile asynchronously, without
// passing through registers. In a, each hash is also at its own step of ROMix (salsa/staggered.cuh).
#include "kernels/variants/volta_kernel.h"
#include "salsa/folded.cuh"
#include "salsa/folded_rows.cuh"
#include "salsa/staggered.cuh"
#include "salsa/tile_rows.cuh"

namespace ccminer {

class AmpereKernel final : public VoltaKernel {
public:
    using VoltaKernel::VoltaKernel;

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        if (needs.may_fold()) return romix_of<'A', Folds, Folded>(needs.function);
        return get_identifier() == 'A' ? lockstep_romix<'A', Rows>(needs) : staggered_romix(needs);
    }

private:
    template <class Core>
    using Rows = TileRows<Core, LaneStores, AsyncFetches>;
    template <class Core>
    using Folds = FoldedRows<Core, AsyncFetches>;

    static KernelEntry<RomixArgs> staggered_romix(const RomixNeeds& needs) {
        constexpr std::uint32_t kWideGap = 8;
        return needs.may_sit_out(kWideGap) ? romix_of<'a', Rows, Staggered<true>>(needs.function)
                                           : romix_of<'a', Rows, Staggered<false>>(needs.function);
    }
};

template <>
std::unique_ptr<KernelInterface> make_variant<'A'>() {
    return std::make_unique<AmpereKernel>(kernel_row('A'));
}

template <>
std::unique_ptr<KernelInterface> make_variant<'a'>() {
    return std::make_unique<AmpereKernel>(kernel_row('a'));
}

}  // namespace ccminer
