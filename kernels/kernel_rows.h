// The selection table. A new variant is one row here and one file that defines make_variant for its letter.
#pragma once

#include "kernels/kernel_table.h"

namespace ccminer {

// A card's default is the last row it can run among those for its kind of N, so later rows are newer.
// clang-format off
inline constexpr KernelTraits kKernelRows[] = {
    // letter, alias, class, lowest capability, warps, threads a hash, textures, method
    {'F', 'L', "FermiKernel",  {1, 0}, 16, 1, true,  "rows and indexes pass through shared memory"},
    {'f', 'X', "FermiKernel",  {1, 0}, 32, 4, true,  "four threads a hash, joined by shared memory"},
    {'K', 'Y', "KeplerKernel", {3, 0}, 32, 1, true,  "rows transposed by warp shuffles"},
    {'k', 0,   "KeplerKernel", {3, 0}, 32, 4, true,  "four threads a hash, joined by warp shuffles"},
    {'T', 'Z', "TitanKernel",  {3, 5}, 24, 1, false, "warp shuffles, read-only loads, funnel shifts"},
    {'t', 0,   "TitanKernel",  {3, 5}, 32, 4, false, "four threads a hash, read-only loads, funnel shifts"},
    {'V', 0,   "VoltaKernel",  {7, 0}, 16, 1, false, "shared tile, bit-sliced Keccak, BLAKE on two pipes"},
    {'A', 0,   "AmpereKernel", {8, 0}, 16, 1, false, "as V, with asynchronous copies"},
    {'a', 0,   "AmpereKernel", {8, 0}, 16, 1, false, "as A, with each lane at its own step of the lookup gap"},
};
// clang-format on

}  // namespace ccminer
