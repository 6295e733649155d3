// The kernels for Keccak and SHA-3 of batches of messages.
#include "device/messages.cuh"
#include "keccak/device.h"
#include "keccak/funnel_lane.cuh"
#include "keccak/sliced_messages.cuh"
#include "keccak/sponge.h"

namespace ccminer {

namespace {

template <int DigestBytes, int Alignment>
struct SpongeDigest {
    static constexpr int kDigestBytes = DigestBytes;

    CCM_DEVICE static void digest(const std::uint8_t* message, std::uint64_t size, std::uint8_t* out,
                                  std::uint8_t padding) {
        sponge_hash<DigestBytes, FunnelLane, Alignment>(message, size, padding, out);
    }
};

}  // namespace

KernelEntry<MessageArgs> keccak_messages(unsigned digest_bytes, bool aligned) {
    if (digest_bytes == 32)
        return {aligned ? hash_messages<SpongeDigest<32, 8>, false> : hash_messages<SpongeDigest<32, 1>>};
    return {aligned ? hash_messages<SpongeDigest<64, 8>, false> : hash_messages<SpongeDigest<64, 1>>};
}

KernelEntry<MessageArgs> keccak_sliced_messages(unsigned digest_bytes, bool aligned) {
    const auto of_32 = aligned ? keccak_sliced_batch<32, true> : keccak_sliced_batch<32, false>;
    // The 64-byte digests are rarely wanted, so one kernel serves them at any alignment.
    return {digest_bytes == 32 ? of_32 : keccak_sliced_batch<64, false>, 2 * sizeof(MessageTile),
            sizeof(BatchConstants)};
}

}  // namespace ccminer
