// Finds out which difficulty a Stratum pool enforces. By the protocol, a new difficulty applies from the next
// job on. But some pools enforce it at once, and send no job.
//
// So a job has two possible difficulties. The "given" one had been announced when the job came, and the
// "announced" one is the latest. A share that meets only one of them is a "trial": the pool's answer to it
// shows which of the two it enforces.
#pragma once

#include "core/work_source.h"

namespace ccminer {

/// Serves one connection.
class StratumDifficulty {
public:
    /// `scale` is PoolSettings::difficulty_scale().
    explicit StratumDifficulty(double scale) : scale_(scale) {}

    void announce(double difficulty, Instant now);
    [[nodiscard]] bool is_announced() const { return announced_.has_value(); }
    /// Returns the latest difficulty, which is 1 until the pool names one.
    [[nodiscard]] double announced() const { return announced_.value_or(1); }
    [[nodiscard]] Target target(double difficulty) const {
        return Target::from_difficulty(difficulty, scale_);
    }

    /// Returns the difficulty to mine a job at. That is the lower of the two, unless the pool is known to
    /// refuse it. A lowered difficulty is first tried after 2 s, and only if the pool has accepted no share
    /// in that time.
    [[nodiscard]] double to_mine(double given, Instant now) const;
    /// Whether the pool is known to refuse this share.
    [[nodiscard]] bool is_too_easy(double given, const Hash256& digest) const;
    /// Whether this share is a trial, whose answer should be awaited before more shares are sent.
    [[nodiscard]] bool is_a_trial(double given, const Hash256& digest) const;
    /// Learns from the answer to a share. Returns true if the change of difficulty explains its rejection.
    bool learn(double given, const Hash256& digest, Verdict::Outcome outcome, Instant now);

private:
    [[nodiscard]] bool meets_only_one(double given, const Hash256& digest) const;

    double scale_;
    std::optional<double> announced_;
    Instant announced_at_;
    /// Whether the pool accepted a share in the 2 s after the latest announcement.
    bool was_taking_shares_ = false;
    /// Whether the pool has accepted a trial since the latest announcement.
    bool has_passed_trial_ = false;

    /// These are set when the pool rejects a share that missed only the announced, or only the given
    /// difficulty.
    bool demands_announced_ = false;
    bool demands_given_ = false;
};

}  // namespace ccminer
