// Letters F and f. A warp's threads exchange words through shared memory, and never by shuffles. They can
// read the scratchpad through a texture.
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

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return get_identifier() == 'F' ? lockstep_romix<'F', Rows>(needs) : lockstep_romix<'f', Quads>(needs);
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
    using Rows = TransposedRows<Core, SharedTransposer, TextureLoads>;
    template <class Core>
    using Quads = QuadRows<Core, SharedExchange, TextureLoads>;

    Texture texture_{scratchpad_texture()};
    KeccakScan keccak_{launcher(), keccak_plain_filter};
    BlakeScan blake_{launcher(), blake_plain_filter};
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
