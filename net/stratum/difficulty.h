// Which difficulty a Stratum pool means. By the protocol a new one holds from the next job, but some pools
// enforce it at once and send no job. A share that meets only one of the two finds out which kind this is.
#pragma once

#include "core/work_source.h"

namespace ccminer {

/// For one connection. A job's `given` difficulty is the one that had been announced when it came.
class StratumDifficulty {
public:
    explicit StratumDifficulty(double scale) : scale_(scale) {}

    void announce(double difficulty, Instant now);
    [[nodiscard]] bool is_announced() const { return announced_.has_value(); }
    /// 1 until the pool names one.
    [[nodiscard]] double announced() const { return announced_.value_or(1); }
    [[nodiscard]] Target target(double difficulty) const {
        return Target::from_difficulty(difficulty, scale_);
    }

    /// The lower of the two, unless the pool has refused that.
    [[nodiscard]] double to_mine(double given, Instant now) const;
    /// Whether the pool is known to refuse this share.
    [[nodiscard]] bool is_too_easy(double given, const Hash256& digest) const;
    /// Whether the answer to this share should be heard before more are sent.
    [[nodiscard]] bool is_a_trial(double given, const Hash256& digest) const;
    /// Returns whether the change of difficulty explains a rejection.
    bool learn(double given, const Hash256& digest, Verdict::Outcome outcome, Instant now);

private:
    [[nodiscard]] bool meets_only_one(double given, const Hash256& digest) const;

    double scale_;
    std::optional<double> announced_;
    Instant announced_at_;
    bool was_taking_shares_ = false;  ///< just after the announcement
    bool has_passed_trial_ = false;   ///< since the announcement

    bool demands_announced_ = false;
    bool demands_given_ = false;
};

}  // namespace ccminer
