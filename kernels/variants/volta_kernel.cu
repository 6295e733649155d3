// V: rows pass through a tile in the unified L1, Keccak is bit-sliced, and BLAKE uses both integer pipes.
// v: four threads share a hash, and each hash is at its own step. Nothing finishes a hash sooner, which is
// what counts when only a few scratchpads fit.
#include "kernels/variant.cuh"
#include "salsa/folded.cuh"
#include "salsa/folded_rows.cuh"
#include "salsa/overlapped.cuh"
#include "salsa/tile_rows.cuh"

namespace ccminer {

class VoltaKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

private:
    template <class Core>
    using Rows = TileRows<Core, LaneStores, LaneFetches>;
    template <class Core>
    using Folds = FoldedRows<Core, LaneFetches>;
    template <class Core>
    using Quads = QuadRows<Core, ShuffleExchange, PlainLoads>;

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        if (get_identifier() == 'V') {
            return needs.may_fold() ? romix_of<'V', Folds, Folded>(needs.function)
                                    : lockstep_romix<'V', Rows>(needs);
        }
        constexpr std::uint32_t kWideGap = 4;
        return needs.may_sit_out(kWideGap) ? romix_of<'v', PromptRows, Overlapped>(needs.function)
                                           : lockstep_romix<'v', Quads>(needs);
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
