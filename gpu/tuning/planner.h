// Turns the user's options into a launch config, or into the configs that autotune should measure. This file
// needs no CUDA.
#pragma once

#include <vector>

#include "gpu/tuning/large_n_policy.h"

namespace ccminer {

/// Every config that it proposes keeps what the options fix, and fits the card. A CardCapacity tells it what
/// fits, and a LargeNPolicy chooses the lookup gap and the use of the host's memory.
class Planner {
public:
    /// Throws UsageError if the card is too old for the letter, or the geometry has too many warps for it.
    Planner(CardLimits card, const GpuOptions& options, const Pow& pow);
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    [[nodiscard]] const Pow& pow() const { return card_.pow(); }
    /// Returns the options as they apply. Unless chooses_hash_time(), they have no pace of clean jobs. If
    /// they have one, its longest interval replaces the latency cap.
    [[nodiscard]] const GpuOptions& options() const { return options_; }
    [[nodiscard]] const CardCapacity& card() const { return card_; }
    [[nodiscard]] const LargeNPolicy& large_n() const { return large_n_; }

    // ---- What the options leave open

    /// Returns whether the options leave nothing to tune.
    [[nodiscard]] bool is_settled() const;
    /// Returns the letters that may be chosen, with the default first. kHostMemoryLetter is among them only
    /// if it was asked for, since it has no advantage without the host's memory.
    [[nodiscard]] std::vector<char> letters() const;
    /// Returns whether --host-memory is given, and configs that use it are worth measuring.
    [[nodiscard]] bool may_use_host_memory() const;
    /// Returns whether the best config depends on the time between clean jobs.
    [[nodiscard]] bool chooses_hash_time() const;

    // ---- Configs without measuring

    /// Returns the config that the options give, or else the first letter's computed config. Throws
    /// UsageError if that does not fit; the message names the limit and a config that does. With
    /// `may_widen_gap`, a given geometry that needs too much memory gets a wider lookup gap instead.
    [[nodiscard]] LaunchConfig untuned(bool may_widen_gap = false) const;
    /// Returns the letter's config by occupancy and memory alone, or std::nullopt if not even one warp fits.
    [[nodiscard]] std::optional<LaunchConfig> computed(char letter) const;
    /// Returns whether the config has less than a third of the warps that the card could usefully run at
    /// once.
    [[nodiscard]] bool leaves_card_idle(const LaunchConfig& config) const;

    // ---- Configs for autotune

    /// Returns the letter's configs that are worth measuring, or with `exhaustive` far more.
    [[nodiscard]] std::vector<LaunchConfig> alternatives(char letter, bool exhaustive) const;
    /// Returns the fullest configs at the next narrower and the next wider lookup gap. Returns none if the
    /// options fix the gap, or if it is 1.
    [[nodiscard]] std::vector<LaunchConfig> neighbours(const LaunchConfig& config) const;

private:
    [[nodiscard]] std::optional<LaunchConfig> by_intensity() const;
    [[nodiscard]] LaunchConfig as_given(bool may_widen_gap) const;
    [[noreturn]] void throw_nothing_fits() const;
    [[nodiscard]] std::vector<LaunchConfig> scrypt_alternatives(char letter, bool exhaustive) const;

    GpuOptions options_;
    CardCapacity card_;
    LargeNPolicy large_n_{card_, options_};
    char letter_;  ///< the given letter, or else the default
};

}  // namespace ccminer
