#include "keccak/device.h"

#include "keccak/filter.cuh"
#include "keccak/sliced_filter.cuh"

namespace ccminer {
namespace {

/// Four bits a thread are 3% faster than two on an H100, but their registers allow only so many warps.
constexpr unsigned kMaxNibbleWarps = 12;

/// A block of more than 24 warps leaves a thread 64 registers, too few to hold the state without spilling.
template <class Lane>
KernelEntry<FilterArgs> conventional_filter(unsigned warps) {
    return {warps <= 24 ? keccak_filter<Lane, 24 * kLanes> : keccak_filter<Lane, 32 * kLanes>};
}

template <template <int> class Stepper, int Bits, unsigned MaxWarps>
KernelEntry<FilterArgs> sliced_filter() {
    return {keccak_sliced_filter<Stepper, Bits, MaxWarps * kLanes>, sizeof(Stepper<Bits>),
            sizeof(SlicedConstants<Bits>)};
}

}  // namespace

KernelEntry<FilterArgs> keccak_plain_filter(unsigned warps) {
    return conventional_filter<std::uint64_t>(warps);
}

KernelEntry<FilterArgs> keccak_funnel_filter(unsigned warps) {
    return conventional_filter<FunnelLane>(warps);
}

KernelEntry<FilterArgs> keccak_bit_sliced_filter(unsigned warps) {
    if (warps <= kMaxNibbleWarps) return sliced_filter<FirstChiStepper, 4, kMaxNibbleWarps>();
    if (warps <= 16) return sliced_filter<FirstChiStepper, 2, 16>();
    return keccak_funnel_filter(warps);
}

KernelEntry<FilterArgs> keccak_stepped_filter(unsigned warps, unsigned max_shared_bytes) {
    const KernelEntry<FilterArgs> entry = sliced_filter<SecondChiStepper, 4, kMaxNibbleWarps>();
    const bool fits = warps <= kMaxNibbleWarps && entry.shared_bytes(kMaxNibbleWarps) <= max_shared_bytes;
    return fits ? entry : keccak_bit_sliced_filter(warps);
}

KernelEntry<ConfirmArgs> keccak_confirm() {
    return {confirm<ExactKeccak>};
}

}  // namespace ccminer
