// The selection table. A new variant is one row here and one file that defines make_variant for its letter.
#pragma once

#include "kernels/kernel_table.h"

namespace ccminer {

// A card's default is the last row it can run among those for its kind of N, so later rows are newer.
// clang-format off
inline constexpr KernelTraits kKernelRows[] = {
    // letter, alias, class, lowest capability, warps, threads a hash, textures, default, method,
    // and where they apply: folds rows, staggered
    {'F', 'L', "FermiKernel",  {1, 0}, 16, 1, true,  true,  "rows and indexes pass through shared memory"},
    {'f', 'X', "FermiKernel",  {1, 0}, 32, 4, true,  true,  "four threads a hash, joined by shared memory"},
    {'K', 'Y', "KeplerKernel", {3, 0}, 32, 1, true,  true,  "rows transposed by warp shuffles"},
    {'k', 0,   "KeplerKernel", {3, 0}, 32, 4, true,  true,  "four threads a hash, joined by warp shuffles"},
    {'T', 'Z', "TitanKernel",  {3, 5}, 24, 1, false, true,  "warp shuffles, read-only loads, funnel shifts"},
    {'t', 0,   "TitanKernel",  {3, 5}, 32, 4, false, true,  "as T, with four threads a hash"},
    {'V', 0,   "VoltaKernel",  {7, 0}, 16, 1, false, true,  "shared tile, sliced Keccak, BLAKE on two pipes", true},
    {'v', 0,   "VoltaKernel",  {7, 0}, 32, 4, false, true,  "four threads a hash, each hash at its own step", false, true},
    {'A', 0,   "AmpereKernel", {8, 0}, 16, 1, false, true,  "as V, with asynchronous copies", true},
    {'a', 0,   "AmpereKernel", {8, 0}, 8,  1, false, true,  "as A, with each lane at its own step", true, true},
    {'H', 0,   "HopperKernel", {9, 0}, 16, 1, false, false, "as A, with bulk stores and stepped Keccak", true},
};
// clang-format on

/// For the variants' files, which do not compile with a letter that has no row.
constexpr const KernelTraits& kernel_row(char letter) {
    const KernelTraits* row = kKernelRows;
    while (row->letter != letter) ++row;
    return *row;
}

}  // namespace ccminer
