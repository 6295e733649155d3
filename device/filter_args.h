// What the kernels of the filter family are given. A filter is a fast kernel that finds the nonces whose
// digests have the test's fixed bits, such as the target's leading zeros. A second kernel tests those
// candidates in full.
#pragma once

#include "device/scan_args.h"
#include "keccak/sliced_tables.h"

namespace ccminer {

/// See blake/midstate.h.
struct BlakeMidstate {
    std::uint32_t working[16];
    std::uint32_t tail[3];  ///< the second block's words before the nonce
    std::uint32_t top_state_word;
};

/// Its pointers lead to card memory.
struct KeccakArgs {
    KeccakSearch search;
    std::uint32_t pass_count;
    bool is_big_endian;  ///< how the target reads the digest
    RunShape shape;
    const SlicedTables* tables;
    const SlicedPass* sliced_passes;
};

struct FilterArgs {
    ScanArgs scan;  ///< with a header only if the message is one
    std::uint64_t
        zero_bits;  ///< the target's leading zeros, as a mask on a header's digest's most significant 64
    BlakeMidstate blake;
    KeccakArgs keccak;
};

struct ConfirmArgs {
    FilterArgs filter;  ///< its list takes the hits
    NonceList candidates;
};

}  // namespace ccminer
