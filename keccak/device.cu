#include "keccak/device.h"

#include "keccak/funnel_lane.cuh"
#include "keccak/sliced_filter.cuh"
#include "keccak/sponge.h"
#include "keccak/stepping_filter.cuh"

namespace ccminer {
namespace {

template <int DigestBytes, int Alignment>
struct Sponge {
    static constexpr int kDigestBytes = DigestBytes;

    CCM_DEVICE static void digest(const std::uint8_t* message, std::uint64_t size, std::uint8_t* out,
                                  std::uint8_t padding) {
        sponge_hash<DigestBytes, FunnelLane, Alignment>(message, size, padding, out);
    }
};

/// Four bits a thread are 3% faster than two on an H100, but their registers allow only so many warps.
constexpr unsigned kMaxNibbleWarps = 12;

/// A block of more than 24 warps leaves a thread 64 registers, too few to hold the state without spilling.
template <class Lane>
KernelEntry<FilterArgs> conventional_filter(unsigned warps) {
    return {warps <= 24 ? keccak_filter<Lane, 24 * kLanes> : keccak_filter<Lane, 32 * kLanes>};
}

}  // namespace

KernelEntry<FilterArgs> keccak_plain_filter(unsigned warps) {
    return conventional_filter<std::uint64_t>(warps);
}

KernelEntry<FilterArgs> keccak_funnel_filter(unsigned warps) {
    return conventional_filter<FunnelLane>(warps);
}

KernelEntry<FilterArgs> keccak_bit_sliced_filter(unsigned warps) {
    if (warps <= kMaxNibbleWarps)
        return {keccak_sliced_filter<4, kMaxNibbleWarps * kLanes>, 0, sizeof(SlicedTable<4>)};
    if (warps <= 16) return {keccak_sliced_filter<2, 16 * kLanes>, 0, sizeof(SlicedTable<2>)};
    return keccak_funnel_filter(warps);
}

KernelEntry<FilterArgs> keccak_stepped_filter(unsigned warps, unsigned most_shared_bytes) {
    const KernelEntry<FilterArgs> entry{keccak_stepping_filter<kMaxNibbleWarps * kLanes>, sizeof(ParkedRuns),
                                        sizeof(SteppingTables)};
    const bool fits = warps <= kMaxNibbleWarps && entry.shared_bytes(kMaxNibbleWarps) <= most_shared_bytes;
    return fits ? entry : keccak_bit_sliced_filter(warps);
}

KernelEntry<ConfirmArgs> keccak_confirm() {
    return {confirm<Sponge<32, 1>>};
}

}  // namespace ccminer
