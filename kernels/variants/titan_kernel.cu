// Letters T and t. They use warp shuffles, read-only loads and funnel shifts. These are the conventional
// kernels, against which the newer ones are measured.
#include "kernels/variant.cuh"
#include "salsa/quad_rows.cuh"
#include "salsa/transposed_rows.cuh"

namespace ccminer {

class TitanKernel final : public KernelInterface {
public:
    using KernelInterface::KernelInterface;

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override {
        return get_identifier() == 'T' ? lockstep_romix<'T', Rows>(needs) : lockstep_romix<'t', Quads>(needs);
    }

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
    using Rows = TransposedRows<Core, ShuffleTransposer, ReadOnlyLoads>;
    template <class Core>
    using Quads = QuadRows<Core, ShuffleExchange, ReadOnlyLoads>;

    KeccakScan keccak_{launcher(), keccak_funnel_filter};
    BlakeScan blake_{launcher(), blake_plain_filter};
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
