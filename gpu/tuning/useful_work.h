// A hash that a clean job cuts short earns nothing. At large N, a config whose hashes end sooner can
// therefore earn more than one with a higher rate. This file needs no CUDA.
#pragma once

#include <cmath>

#include "gpu/gpu.h"

namespace ccminer {

/// Returns whether N is so large that a hash takes seconds, and the rate follows from how many scratchpads
/// fit.
[[nodiscard]] constexpr bool hashes_slowly(const Pow& pow) {
    return pow.n >= 1U << 18;
}

/// Returns the fraction of its time that a card spends on hashes that it finishes, if clean jobs come at
/// random, on average once in `interval`. An interval of zero means that none come.
[[nodiscard]] inline double finished_fraction(double hash_seconds, Seconds interval) {
    if (interval == Seconds::zero()) return 1;
    const double jobs_a_hash = hash_seconds / interval.count();
    return jobs_a_hash / std::expm1(jobs_a_hash);
}

/// Returns the pace of clean jobs to tune for, given the one that was tuned for so far and the one `seen`.
/// Tuning takes many seconds, so the result changes only in large steps. It has few possible values, so that
/// the tuning cache soon holds them all.
[[nodiscard]] inline CleanJobPace pace_to_tune_for(CleanJobPace pace, CleanJobPace seen) {
    constexpr Seconds kMinute{60};
    // A config that was tuned for half or twice the true mean loses little. So the mean is rounded to a
    // minute times a power of two.
    if (seen.mean != Seconds::zero() && (seen.mean < pace.mean / 2 || seen.mean > 2 * pace.mean))
        pace.mean = kMinute * std::exp2(std::round(std::log2(seen.mean / kMinute)));

    // The longest interval, less 5% for changing jobs, becomes the latency cap if it is below the default
    // one. A hash that takes just longer earns nothing, so the cap follows it down at once, rounded down to
    // quarter powers of two. It follows it up only after a doubling.
    const Seconds room = 0.95 * seen.longest;
    const Seconds cap = pace.longest != Seconds::zero() ? pace.longest : kLatencyCap;
    if (room != Seconds::zero() && (room < cap || room > 2 * cap)) {
        const Seconds step = kMinute * std::exp2(std::floor(4 * std::log2(room / kMinute)) / 4);
        pace.longest = step < kLatencyCap ? step : Seconds::zero();
    }
    return pace;
}

}  // namespace ccminer
