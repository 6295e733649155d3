#include "blake/device.h"

#include "blake/filter.cuh"
#include "blake/message.h"
#include "device/confirm.cuh"
#include "device/two_pipes.cuh"

namespace ccminer {
namespace {

/// The confirm kernel's check: it hashes the whole header and compares the digest with the target.
template <int Rounds>
struct ExactBlake {
    CCM_DEVICE static bool is_hit(const BlakeArgs& args, std::uint32_t nonce) {
        const HeaderWords header = with_nonce(args.header, nonce);
        std::uint32_t digest[8];
        blake_hash<Rounds>(reinterpret_cast<const std::uint8_t*>(header.word), 4 * header.count,
                           reinterpret_cast<std::uint8_t*>(digest));
        return meets(digest, args.scan.target);
    }
};

}  // namespace

KernelEntry<BlakeArgs> blake_plain_filter(int rounds) {
    return {rounds == 8 ? blake_filter<8, PlainOps> : blake_filter<14, PlainOps>};
}

KernelEntry<BlakeArgs> blake_two_pipe_filter(int rounds) {
    // Moving six of a round's eight 16-bit rotations to the multiply pipe fills both pipes. On an H100 that
    // is 8% faster than moving none. The first round is mostly the same for all nonces. It stays plain, so
    // that the compiler can take that part out of the loop.
    return {rounds == 8 ? blake_filter<8, TwoPipeOps<0x77, 8>> : blake_filter<14, TwoPipeOps<0x77, 8>>};
}

KernelEntry<ConfirmArgs<BlakeArgs>> blake_confirm(int rounds) {
    return {rounds == 8 ? confirm<ExactBlake<8>, BlakeArgs> : confirm<ExactBlake<14>, BlakeArgs>};
}

}  // namespace ccminer
