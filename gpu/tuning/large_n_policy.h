// Chooses the lookup gap and the use of host memory for scrypt, when the card's memory holds too few
// scratchpads to keep the card busy. This file needs no CUDA.
//
// There are two ways to make room for more hashes. A wider lookup gap stores fewer rows, but makes each hash
// slower, so that more of them are cut short by clean jobs (useful_work.h). Or the host's memory can hold a
// fraction p of the rows, which leaves the card room for 1 / (1 - p) times the hashes. But that fraction of
// all reads then crosses the PCIe bus, whose limit only measuring can find.
#pragma once

#include "gpu/tuning/card_capacity.h"

namespace ccminer {

class LargeNPolicy {
public:
    /// Both arguments must outlive the policy.
    LargeNPolicy(const CardCapacity& card, const GpuOptions& options) : card_(card), options_(options) {}

    // ---- Hash time and useful work

    /// Returns how long one hash should take, if no scheduler has more than one warp.
    [[nodiscard]] double estimated_hash_seconds(const LaunchConfig& config) const;
    /// Returns the hashes a second that are finished before a clean job cuts them short.
    [[nodiscard]] double useful_rate(const TuningTrial& trial) const;

    // ---- The lookup gap

    /// Returns the gap that the option -L gives, but at most N. Returns 1 without -L, and for a function that
    /// is not a kind of scrypt.
    [[nodiscard]] std::uint32_t given_gap() const;
    /// Returns given_gap() if -L was given. Otherwise it returns the gap with the best estimated useful rate,
    /// and narrows that if a hash would take longer than --max-hash-time.
    [[nodiscard]] std::uint32_t computed_gap(char letter) const;

    // ---- The host's memory

    /// Returns whether the host's memory is worth considering. That is so if the function hashes slowly, the
    /// card's own memory holds fewer than two warps for each scheduler, and the card is not an integrated one
    /// and can run kHostMemoryLetter.
    [[nodiscard]] bool is_short_of_memory() const;
    /// Returns whether the host's memory would probably add a quarter or more to this config's rate.
    [[nodiscard]] bool wants_host_memory(const LaunchConfig& config) const;
    /// Returns the config with as many hashes as are useful and fit, or std::nullopt if none fits.
    [[nodiscard]] std::optional<LaunchConfig> fullest_with(HostRowFraction host, std::uint32_t gap) const;
    /// Returns fullest_with() at the gap that has the best estimated useful rate. `slowness` is the measured
    /// time of such a hash, divided by its estimate.
    [[nodiscard]] std::optional<LaunchConfig> best_with(HostRowFraction host, double slowness = 1) const;
    /// Returns the config with the smallest fraction of rows on the host at which it fits. If there is none,
    /// the result does not fit either.
    [[nodiscard]] LaunchConfig extended_into_host(LaunchConfig config) const;

private:
    const CardCapacity& card_;
    const GpuOptions& options_;
};

}  // namespace ccminer
