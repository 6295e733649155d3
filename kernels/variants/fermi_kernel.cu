// F and f: lanes pass words through shared memory and never shuffle. Reads may go through a texture.
#include "kernels/variant.cuh"
#include "salsa/quad_rows.cuh"
#include "salsa/transposed_rows.cuh"

namespace ccminer {

class FermiKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

    [[nodiscard]] cudaFuncCache cache_config() const override {
        return get_identifier() == 'F' ? cudaFuncCachePreferShared : cudaFuncCachePreferL1;
    }

private:
    template <class Core>
    using Rows = TransposedRows<Core, SharedTransposer, TextureLoads>;
    template <class Core>
    using Quads = QuadRows<Core, SharedExchange, TextureLoads>;

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return get_identifier() == 'F' ? lockstep_romix<'F', Rows>(needs) : lockstep_romix<'f', Quads>(needs);
    }
    [[nodiscard]] KernelEntry<FilterArgs> keccak_entry(unsigned warps) const override {
        return keccak_plain_filter(warps);
    }
    [[nodiscard]] KernelEntry<FilterArgs> blake_entry(int rounds) const override {
        return blake_plain_filter(rounds);
    }
};

template <>
std::unique_ptr<KernelInterface> make_variant<'F'>() {
    return std::make_unique<FermiKernel>(kernel_row('F'));
}

template <>
std::unique_ptr<KernelInterface> make_variant<'f'>() {
    return std::make_unique<FermiKernel>(kernel_row('f'));
}

}  // namespace ccminer
