// A hash that a clean job cuts short earns nothing. At large N that makes a quicker hash worth a lower rate.
// Needs no CUDA.
#pragma once

#include <cmath>

#include "core/pow.h"
#include "util/instant.h"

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

/// Tuning takes many seconds, and a config for half or twice the interval loses little. So the interval to
/// tune for changes only once the one `seen` is further off than that. It is a minute times a power of two,
/// so that the tuning cache soon has them all. Zero stands for unknown.
[[nodiscard]] inline Seconds interval_to_tune_for(Seconds tuned_for, Seconds seen) {
    if (seen == Seconds::zero() || (seen >= tuned_for / 2 && seen <= 2 * tuned_for)) return tuned_for;
    constexpr Seconds kMinute{60};
    return kMinute * std::exp2(std::round(std::log2(seen / kMinute)));
}

}  // namespace ccminer
