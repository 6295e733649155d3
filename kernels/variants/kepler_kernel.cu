// Letters K and k. A warp's threads exchange words by shuffles. They can read the scratchpad through a
// texture.
#include "kernels/variant.cuh"
#include "salsa/quad_rows.cuh"
#include "salsa/transposed_rows.cuh"

namespace ccminer {

class KeplerKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return get_identifier() == 'K' ? lockstep_romix<'K', Rows>(needs) : lockstep_romix<'k', Quads>(needs);
    }

    bool bindtexture_1D(void* memory, std::uint64_t bytes) override {
        return texture_.bind(TextureMode::linear, memory, bytes);
    }
    bool bindtexture_2D(void* memory, std::uint64_t bytes) override {
        return texture_.bind(TextureMode::pitched, memory, bytes);
    }
    void unbindtexture_1D() override { texture_.unbind(); }
    void unbindtexture_2D() override { texture_.unbind(); }

    void prepare_keccak256(const KeccakJob& job) override { keccak_.prepare(job); }
    void do_keccak256(const Launch& launch, NonceRange nonces, const HitLists& lists) override {
        keccak_.queue(launch, nonces, lists);
    }
    [[nodiscard]] KernelFit inspect_keccak256(unsigned warps) const override { return keccak_.fit(warps); }

    void prepare_blake256(const BlakeJob& job) override { blake_.prepare(job); }
    void do_blake256(const Launch& launch, NonceRange nonces, const HitLists& lists) override {
        blake_.queue(launch, nonces, lists);
    }
    [[nodiscard]] KernelFit inspect_blake256(int rounds, unsigned warps) const override {
        return blake_.fit(rounds, warps);
    }

private:
    template <class Core>
    using Rows = TransposedRows<Core, ShuffleTransposer, TextureLoads>;
    template <class Core>
    using Quads = QuadRows<Core, ShuffleExchange, TextureLoads>;

    Texture texture_{scratchpad_texture()};
    KeccakScan keccak_{launcher(), keccak_plain_filter};
    BlakeScan blake_{launcher(), blake_plain_filter};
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
