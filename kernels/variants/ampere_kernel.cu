// A and a: as Volta's, but rows are copied into the tile asynchronously, without passing through registers.
#include "kernels/variant.cuh"
#include "salsa/folded.cuh"
#include "salsa/folded_rows.cuh"
#include "salsa/staggered.cuh"
#include "salsa/tile_rows.cuh"

namespace ccminer {

class AmpereKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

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

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        if (needs.may_fold()) return romix_of<'A', Folds, Folded>(needs.function);
        return get_identifier() == 'A' ? lockstep_romix<'A', Rows>(needs) : staggered_romix(needs);
    }
    [[nodiscard]] KernelEntry<FilterArgs> keccak_entry(unsigned warps) const override {
        return keccak_bit_sliced_filter(warps);
    }
    [[nodiscard]] KernelEntry<FilterArgs> blake_entry(int rounds) const override {
        return blake_two_pipe_filter(rounds);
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
