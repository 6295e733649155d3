// K and k: lanes pass words by warp shuffles. Reads may go through a texture.
#include "kernels/variant.cuh"
#include "salsa/quad_rows.cuh"
#include "salsa/transposed_rows.cuh"

namespace ccminer {

class KeplerKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

private:
    template <class Core>
    using Rows = TransposedRows<Core, ShuffleTransposer, TextureLoads>;
    template <class Core>
    using Quads = QuadRows<Core, ShuffleExchange, TextureLoads>;

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return get_identifier() == 'K' ? lockstep_romix<'K', Rows>(needs) : lockstep_romix<'k', Quads>(needs);
    }
    [[nodiscard]] KernelEntry<FilterArgs> keccak_entry(unsigned warps) const override {
        return keccak_plain_filter(warps);
    }
    [[nodiscard]] KernelEntry<FilterArgs> blake_entry(int rounds) const override {
        return blake_plain_filter(rounds);
    }
};

template <>
std::unique_ptr<KernelInterface> make_variant<'K'>() {
    return std::make_unique<KeplerKernel>(kernel_row('K'));
}

template <>
std::unique_ptr<KernelInterface> make_variant<'k'>() {
    return std::make_unique<KeplerKernel>(kernel_row('k'));
}

}  // namespace ccminer
