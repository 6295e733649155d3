#include "keccak/device.h"

#include "device/confirm.cuh"
#include "keccak/filter.cuh"
#include "keccak/sliced_filter.cuh"

namespace ccminer {
namespace {

/// The largest block whose threads have enough registers for four bits of each Keccak lane. Four bits a
/// thread are 3% faster than two on an H100.
constexpr unsigned kMaxNibbleWarps = 12;

/// A block of more than 24 warps leaves a thread 64 registers, too few to hold the state without spilling.
template <class Lane>
KernelEntry<KeccakArgs> conventional_filter(unsigned warps) {
    return {warps <= 24 ? keccak_filter<Lane, 24 * kWarpSize> : keccak_filter<Lane, 32 * kWarpSize>};
}

template <template <int> class Stepper, int Bits, unsigned MaxWarps>
KernelEntry<KeccakArgs> sliced_filter() {
    return {keccak_sliced_filter<Stepper, Bits, MaxWarps * kWarpSize>, sizeof(Stepper<Bits>),
            sizeof(SlicedConstants<Bits>)};
}

}  // namespace

KernelEntry<KeccakArgs> keccak_plain_filter(BlockLimits block) {
    return conventional_filter<std::uint64_t>(block.warps);
}

KernelEntry<KeccakArgs> keccak_funnel_filter(BlockLimits block) {
    return conventional_filter<FunnelLane>(block.warps);
}

KernelEntry<KeccakArgs> keccak_bit_sliced_filter(BlockLimits block) {
    if (block.warps <= kMaxNibbleWarps) return sliced_filter<FirstChiStepper, 4, kMaxNibbleWarps>();
    if (block.warps <= 16) return sliced_filter<FirstChiStepper, 2, 16>();
    return keccak_funnel_filter(block);
}

KernelEntry<KeccakArgs> keccak_stepped_filter(BlockLimits block) {
    const KernelEntry<KeccakArgs> entry = sliced_filter<SecondChiStepper, 4, kMaxNibbleWarps>();
    const bool fits =
        block.warps <= kMaxNibbleWarps && entry.shared_bytes(kMaxNibbleWarps) <= block.max_shared_bytes;
    return fits ? entry : keccak_bit_sliced_filter(block);
}

KernelEntry<ConfirmArgs<KeccakArgs>> keccak_confirm() {
    return {confirm<ExactKeccak, KeccakArgs>};
}

}  // namespace ccminer
