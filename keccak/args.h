// What Keccak's scan kernels are given. The pointers lead to card memory.
#pragma once

#include "device/scan_args.h"
#include "keccak/sliced_tables.h"

namespace ccminer {

struct KeccakArgs {
    ScanArgs scan;
    KeccakSearch search;
    bool is_big_endian;  ///< how the target reads the digest

    // Only the bit-sliced kernels read the rest.
    std::uint32_t pass_count;
    RunShape shape;
    const SlicedTables* tables;
    const SlicedPass* sliced_passes;
    const SlicedAlternatives* sliced_alternatives;
    std::uint32_t alternative_lanes;  ///< a bit for each lane in which they are compared
};

}  // namespace ccminer
