// T and t, the conventional kernels and the baseline: warp shuffles, read-only loads and funnel shifts.
#include "kernels/variant.cuh"
#include "salsa/quad_rows.cuh"
#include "salsa/transposed_rows.cuh"

namespace ccminer {

class TitanKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

private:
    template <class Core>
    using Rows = TransposedRows<Core, ShuffleTransposer, ReadOnlyLoads>;
    template <class Core>
    using Quads = QuadRows<Core, ShuffleExchange, ReadOnlyLoads>;

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return get_identifier() == 'T' ? lockstep_romix<'T', Rows>(needs) : lockstep_romix<'t', Quads>(needs);
    }
    [[nodiscard]] KernelEntry<FilterArgs> keccak_entry(unsigned warps) const override {
        return keccak_funnel_filter(warps);
    }
    [[nodiscard]] KernelEntry<FilterArgs> blake_entry(int rounds) const override {
        return blake_plain_filter(rounds);
    }
};

template <>
std::unique_ptr<KernelInterface> make_variant<'T'>() {
    return std::make_unique<TitanKernel>(kernel_row('T'));
}

template <>
std::unique_ptr<KernelInterface> make_variant<'t'>() {
    return std::make_unique<TitanKernel>(kernel_row('t'));
}

}  // namespace ccminer
