// A hash that a clean job cuts short earns nothing. At large N that makes a quicker hash worth a lower rate.
// Needs no CUDA.
#pragma once

#include <cmath>

#include "gpu/gpu.h"

namespace ccminer {

/// From here on a hash takes seconds, and the rate follows from how many scratchpads fit.
[[nodiscard]] constexpr bool hashes_slowly(const Pow& pow) {
    return pow.n >= 1U << 18;
}

/// The share of its time that a card spends on hashes that it finishes, if clean jobs come at random, on
/// average once in `interval`. An interval of zero means that none come.
[[nodiscard]] inline double finished_share(double hash_seconds, Seconds interval) {
    if (interval == Seconds::zero()) return 1;
    const double jobs_a_hash = hash_seconds / interval.count();
    return jobs_a_hash / std::expm1(jobs_a_hash);
}

/// Tuning takes many seconds, so the pace to tune for follows the one `seen` only in large steps. Its values
/// are few, so that the tuning cache soon has them all.
[[nodiscard]] inline CleanJobPace pace_to_tune_for(CleanJobPace pace, CleanJobPace seen) {
    constexpr Seconds kMinute{60};
    // A config for half or twice the mean loses little. That is a minute times a power of two.
    if (seen.mean != Seconds::zero() && (seen.mean < pace.mean / 2 || seen.mean > 2 * pace.mean))
        pace.mean = kMinute * std::exp2(std::round(std::log2(seen.mean / kMinute)));

    // The longest becomes the latency cap, if it is lower. A hash that just misses it earns nothing, so it is
    // followed down at once, in four steps to a halving, and leaves the time that a change of job takes.
    const Seconds room = 0.95 * seen.longest;
    const Seconds cap = pace.longest != Seconds::zero() ? pace.longest : kLatencyCap;
    if (room != Seconds::zero() && (room < cap || room > 2 * cap)) {
        const Seconds step = kMinute * std::exp2(std::floor(4 * std::log2(room / kMinute)) / 4);
        pace.longest = step < kLatencyCap ? step : Seconds::zero();
    }
    return pace;
}

}  // namespace ccminer
