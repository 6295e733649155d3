#include "cpu/scrypt_plan.h"

#include <algorithm>
#include <array>
#include <span>

#include "core/pow.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// With more memory than this, a thread would deliver its results too rarely, and the extra hashes would add
/// little speed.
constexpr std::uint64_t kMaxBytesPerThread = std::uint64_t{4} << 30;

/// The most memory that the default thread count leaves free for rechecking several hits at once.
constexpr std::uint64_t kMaxRecheckBytes = std::uint64_t{2} << 30;

[[noreturn]] void throw_too_little_memory(std::uint32_t n, unsigned threads, std::uint64_t threads_that_fit,
                                          std::uint64_t available) {
    const std::string remedy = threads_that_fit > 0 ? formatted("use -t {} or fewer", threads_that_fit)
                                                    : "free some memory or choose a smaller N";
    throw Error(ExitCode::initialisation,
                formatted("N = {} takes {} for each CPU thread and as much to recheck hits, which is {} in "
                          "all, but only {} is available; {}",
                          n, size_text(n * kScryptRowBytes),
                          size_text((std::uint64_t{threads} + 1) * n * kScryptRowBytes), size_text(available),
                          remedy));
}

/// Returns the lookup gap with the best estimated rate. `whole_hashes` is how many scratchpads fit in a
/// thread's memory without a gap. A gap makes room for a larger team, and one mix of a team takes about as
/// long as one mix of a single hash. Each row then costs `gap` mixes to read, one to write, and about one
/// more in waiting for the memory.
std::uint32_t choose_gap(const simd::RomixChoices& choices, std::uint32_t n, std::uint64_t whole_hashes) {
    const auto rate = [&](std::uint32_t gap) {
        std::size_t team_size = 1;
        for (const simd::Romix& romix : std::span(choices.first, choices.count)) {
            if (romix.team_size <= whole_hashes * gap) team_size = romix.team_size;
        }
        return static_cast<double>(team_size) / (gap + 2);
    };
    return std::min(n, std::ranges::max(std::array{1U, 2U, 4U, 8U}, {}, rate));
}

/// Returns whether the rows of such scratchpads can be expected to come from the cache. A core reaches only a
/// part of a large processor's cache quickly: on Zen 3, 4 MiB a thread were quick enough and 8 MiB were not.
bool fits_in_cache(std::uint64_t bytes_per_thread, unsigned threads, const CpuResources& resources) {
    constexpr std::uint64_t kMaxCachedBytesPerThread = std::uint64_t{4} << 20;
    return bytes_per_thread <= kMaxCachedBytesPerThread &&
           threads * bytes_per_thread <= resources.cache_bytes / 4 * 3;
}

}  // namespace

std::vector<RomixShape> romix_shapes(const simd::RomixChoices& choices) {
    std::vector<RomixShape> shapes;
    for (const simd::Romix& romix : std::span(choices.first, choices.count)) shapes.push_back({romix, 1});
    shapes.push_back({shapes.back().romix, simd::kMaxTeams});
    return shapes;
}

ScryptPlan plan_scrypt(const simd::RomixChoices& choices, std::uint32_t n, unsigned threads,
                       const CpuResources& resources) {
    const std::uint64_t hash_bytes = n * kScryptRowBytes;
    // A tenth of the memory is left to the rest of the system, and at least one scratchpad to the reference,
    // which rechecks hits.
    const std::uint64_t usable = resources.memory_bytes / 10 * 9;
    const std::uint64_t hashes_that_fit = std::max<std::uint64_t>(usable / hash_bytes, 1) - 1;
    if (threads == 0) {
        const std::uint64_t rechecks = std::min(usable / 4, kMaxRecheckBytes) / hash_bytes;
        const std::uint64_t fit = std::min(hashes_that_fit, usable / hash_bytes - rechecks);
        threads = static_cast<unsigned>(std::clamp<std::uint64_t>(fit, 1, resources.cores));
    }
    if (threads > hashes_that_fit) throw_too_little_memory(n, threads, hashes_that_fit, usable);

    // A thread's further hashes add less speed than its first, so they are added only while all scratchpads
    // together fit in two thirds of the memory.
    const std::uint64_t bytes_per_thread =
        std::min(resources.memory_bytes / 3 * 2 / threads, kMaxBytesPerThread);
    const std::uint64_t whole_hashes =
        std::clamp<std::uint64_t>(bytes_per_thread / hash_bytes, 1, hashes_that_fit / threads);
    ScryptPlan plan{threads, romix_shapes(choices), choose_gap(choices, n, whole_hashes)};
    std::erase_if(plan.shapes,
                  [&](const RomixShape& shape) { return shape.hashes() > whole_hashes * plan.gap; });
    if (const simd::Romix* in_cache = choices.in_cache;
        in_cache != nullptr && plan.gap == 1 && in_cache->team_size <= whole_hashes &&
        fits_in_cache(in_cache->team_size * hash_bytes, threads, resources)) {
        plan.shapes.push_back({*in_cache, 1});
    }
    return plan;
}

}  // namespace ccminer
