#include "blake/device.h"

#include "blake/filter.cuh"
#include "blake/message.h"
#include "device/two_pipes.cuh"

namespace ccminer {
namespace {

template <int Rounds>
struct Blake {
    static constexpr int kDigestBytes = 32;

    CCM_DEVICE static void digest(const std::uint8_t* message, std::uint64_t size, std::uint8_t* out,
                                  std::uint8_t /*padding*/) {
        blake_hash<Rounds>(message, size, out);
    }
};

}  // namespace

KernelEntry<FilterArgs> blake_plain_filter(int rounds) {
    return {rounds == 8 ? blake_filter<8, PlainOps> : blake_filter<14, PlainOps>};
}

KernelEntry<FilterArgs> blake_two_pipe_filter(int rounds) {
    // Moving six of a round's eight 16-bit rotations fills both pipes: on an H100, 8% faster than
    // moving none. The first round is mostly the same for all nonces, and stays plain to be folded.
    return {rounds == 8 ? blake_filter<8, TwoPipeOps<0x77, 8>> : blake_filter<14, TwoPipeOps<0x77, 8>>};
}

KernelEntry<ConfirmArgs> blake_confirm(int rounds) {
    return {rounds == 8 ? confirm<Blake<8>> : confirm<Blake<14>>};
}

}  // namespace ccminer
