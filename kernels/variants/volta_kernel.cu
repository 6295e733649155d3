// Letters V and v. In V, rows pass through a tile in shared memory. In v, four threads work on each hash, and
// each hash is at its own step of ROMix. No other letter finishes a hash sooner, which is what counts when
// only a few scratchpads fit.
#include "kernels/variants/volta_kernel.h"
#include "salsa/folded.cuh"
#include "salsa/folded_rows.cuh"
#include "salsa/overlapped.cuh"
#include "salsa/tile_rows.cuh"

namespace ccminer {

template <class Core>
using VoltaRows = TileRows<Core, LaneStores, LaneFetches>;
template <class Core>
using VoltaFolds = FoldedRows<Core, LaneFetches>;
template <class Core>
using VoltaQuads = QuadRows<Core, ShuffleExchange, PlainLoads>;

KernelEntry<RomixArgs> VoltaKernel::romix_entry(const RomixNeeds& needs) const {
    if (get_identifier() == 'V') {
        return needs.may_fold() ? romix_of<'V', VoltaFolds, Folded>(needs.function)
                                : lockstep_romix<'V', VoltaRows>(needs);
    }
    constexpr std::uint32_t kWideGap = 4;
    return needs.may_sit_out(kWideGap) ? romix_of<'v', CardRows, Overlapped>(needs.function)
                                       : lockstep_romix<'v', VoltaQuads>(needs);
}

template <>
std::unique_ptr<KernelInterface> make_variant<'V'>() {
    return std::make_unique<VoltaKernel>(kernel_row('V'));
}

template <>
std::unique_ptr<KernelInterface> make_variant<'v'>() {
    return std::make_unique<VoltaKernel>(kernel_row('v'));
}

}  // namespace ccminer
