// The selection table. A new variant is one row here and one file that defines make_variant for its letter.
#pragma once

#include "kernels/kernel_table.h"

namespace ccminer {

// A card's default is the last row that it can run, among the upper-case letters for small N and the
// lower-case ones for large N. So rows for newer cards come later.
inline constexpr KernelTraits kKernelRows[] = {
    {.letter = 'F',
     .alias = 'L',
     .class_name = "FermiKernel",
     .min_capability = {1, 0},
     .max_warps = 16,
     .reads_textures = true,
     .method = "rows and indexes pass through shared memory"},
    {.letter = 'f',
     .alias = 'X',
     .class_name = "FermiKernel",
     .min_capability = {1, 0},
     .max_warps = 32,
     .threads_per_hash = 4,
     .reads_textures = true,
     .method = "four threads a hash, joined by shared memory"},

    {.letter = 'K',
     .alias = 'Y',
     .class_name = "KeplerKernel",
     .min_capability = {3, 0},
     .max_warps = 32,
     .reads_textures = true,
     .method = "rows transposed by warp shuffles"},
    {.letter = 'k',
     .class_name = "KeplerKernel",
     .min_capability = {3, 0},
     .max_warps = 32,
     .threads_per_hash = 4,
     .reads_textures = true,
     .method = "four threads a hash, joined by warp shuffles"},

    {.letter = 'T',
     .alias = 'Z',
     .class_name = "TitanKernel",
     .min_capability = {3, 5},
     .max_warps = 24,
     .method = "warp shuffles, read-only loads, funnel shifts"},
    {.letter = 't',
     .class_name = "TitanKernel",
     .min_capability = {3, 5},
     .max_warps = 32,
     .threads_per_hash = 4,
     .method = "as T, with four threads a hash"},

    {.letter = 'V',
     .class_name = "VoltaKernel",
     .min_capability = {7, 0},
     .max_warps = 16,
     .method = "shared tile, sliced Keccak, BLAKE on two pipes",
     .folds_rows = true},
    {.letter = 'v',
     .class_name = "VoltaKernel",
     .min_capability = {7, 0},
     .max_warps = 32,
     .threads_per_hash = 4,
     .method = "four threads a hash, each hash at its own step",
     .is_staggered = true},

    {.letter = 'A',
     .class_name = "AmpereKernel",
     .min_capability = {8, 0},
     .max_warps = 16,
     .method = "as V, with asynchronous copies",
     .folds_rows = true},
    {.letter = 'a',
     .class_name = "AmpereKernel",
     .min_capability = {8, 0},
     .max_warps = 8,
     .method = "as A, with each lane at its own step",
     .folds_rows = true,
     .is_staggered = true},

    {.letter = kHostMemoryLetter,
     .class_name = "PinnedKernel",
     .min_capability = {8, 0},
     .max_warps = 8,
     .threads_per_hash = 4,
     .may_be_default = false,
     .method = "as v, with some rows in the host's memory",
     .is_staggered = true},

    {.letter = 'H',
     .class_name = "HopperKernel",
     .min_capability = {9, 0},
     .max_warps = 16,
     .may_be_default = false,
     .method = "as A, with bulk stores and stepped Keccak",
     .folds_rows = true},
};
// clang-format on

/// Returns the letter's row at compile time. A variant's file does not compile if its letter has no row.
constexpr const KernelTraits& kernel_row(char letter) {
    const KernelTraits* row = kKernelRows;
    while (row->letter != letter) ++row;
    return *row;
}

}  // namespace ccminer
