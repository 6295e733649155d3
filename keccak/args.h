// The arguments of Keccak's scan kernels. All pointers lead to the card's memory.
#pragma once

#include "device/scan_args.h"
#include "keccak/sliced_tables.h"

namespace ccminer {

struct KeccakArgs {
    ScanArgs scan;
    KeccakSearch search;
    bool is_big_endian;  ///< the byte order in which the digest is compared with the target

    // Only the bit-sliced kernels read the rest.
    std::uint32_t pass_count;  ///< the length of `search.passes`
    RunShape shape;
    const SlicedTables* tables;
    const SlicedPass* sliced_passes;
    const SlicedAlternatives* sliced_alternatives;
    std::uint32_t alternative_lanes;  ///< Bit i is set if the alternatives are compared in digest lane i.
};

}  // namespace ccminer
