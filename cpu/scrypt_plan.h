// How many threads run a scrypt, and how many hashes each keeps in memory.
#pragma once

#include <vector>

#include "cpu/resources.h"
#include "cpu/simd/path.h"

namespace ccminer {

/// The hashes that one thread takes through ROMix at a time.
struct RomixShape {
    simd::Romix romix;
    std::size_t teams = 1;

    [[nodiscard]] std::size_t hashes() const { return teams * romix.team_size; }
};

/// Returns the shapes that suit any N and gap, from a single hash up to the fastest.
[[nodiscard]] std::vector<RomixShape> romix_shapes(const simd::RomixChoices& choices);

struct ScryptPlan {
    unsigned threads = 1;
    /// In the order of rising size. The last does most of the work, and the others take what is left of a
    /// task.
    std::vector<RomixShape> shapes;
    /// The lookup gap, a power of two: one row in so many is kept, and the others are recomputed.
    std::uint32_t gap = 1;
};

/// `threads` is 0 to choose. Throws Error if the memory cannot hold a hash for each thread.
[[nodiscard]] ScryptPlan plan_scrypt(const simd::RomixChoices& choices, std::uint32_t n, unsigned threads,
                                     const CpuResources& resources);

}  // namespace ccminer
