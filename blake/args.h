// The arguments of BLAKE-256's scan kernels.
#pragma once

#include "device/scan_args.h"

namespace ccminer {

/// The part of a header's hash that is the same for every nonce. blake/midstate.h computes it.
struct BlakeMidstate {
    std::uint32_t working[16];     ///< the working words after the three steps that use no nonce
    std::uint32_t tail[3];         ///< the second block's words before the nonce
    std::uint32_t top_state_word;  ///< word 7 of the state after the first block
};

struct BlakeArgs {
    ScanArgs scan;
    HeaderWords header;
    /// The kernel loads these words in pairs, and is 6% slower if they are not aligned for that.
    alignas(8) BlakeMidstate midstate;
    /// The target's leading zeros, as a mask on the digest's most significant word.
    std::uint32_t zero_bits;
};

}  // namespace ccminer
