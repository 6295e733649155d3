// BLAKE-256 of batches of messages.
#include "blake/device.h"
#include "blake/message.h"
#include "device/messages.cuh"

namespace ccminer {

namespace {

template <int Rounds>
struct BlakeDigest {
    static constexpr int kDigestBytes = 32;

    CCM_DEVICE static void digest(const std::uint8_t* message, std::uint64_t size, std::uint8_t* out,
                                  std::uint8_t /*padding*/) {
        blake_hash<Rounds>(message, size, out);
    }
};

}  // namespace

KernelEntry<MessageArgs> blake_messages(int rounds) {
    return {rounds == 8 ? hash_messages<BlakeDigest<8>> : hash_messages<BlakeDigest<14>>};
}

}  // namespace ccminer
