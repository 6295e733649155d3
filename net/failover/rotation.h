// Decides which pool is tried next, and after how long. It has no thread, socket or clock.
#pragma once

#include <random>
#include <vector>

#include "net/pool_settings.h"

namespace ccminer {

class Rotation {
public:
    /// The pool to connect to next, and the wait before that.
    struct Step {
        std::size_t pool = 0;
        std::chrono::milliseconds wait{};
    };

    /// At least one pool must be usable.
    Rotation(std::vector<bool> usable, const NetworkSettings& network, std::uint32_t jitter_seed);

    [[nodiscard]] std::size_t active() const { return active_; }
    /// Returns the pool that the miner goes back to when it has recovered.
    [[nodiscard]] std::size_t primary() const { return primary_; }
    /// Returns the next usable pool, which is the active one if there is no other.
    [[nodiscard]] std::size_t following() const { return usable_after(active_); }

    /// Returns false for a pool that is disabled, or can never work.
    [[nodiscard]] bool is_usable(std::size_t pool) const { return usable_[pool]; }

    /// Makes a pool the active and primary one, and forgets all failures.
    void choose(std::size_t pool);

    /// Returns the step after a connection that had worked well. Its end does not count as a failure.
    [[nodiscard]] Step after_good_connection();
    /// Returns the step after a failed connection, or std::nullopt once the retries are used up.
    [[nodiscard]] std::optional<Step> after_failure();
    /// Gives up a pool that can never work. Returns std::nullopt if it was the last usable one. The active
    /// pool changes only if it is the one that is given up.
    [[nodiscard]] std::optional<Step> after_permanent_failure(std::size_t pool);
    /// Returns the step after the active pool has exceeded --pool-max-diff or --pool-max-rate.
    [[nodiscard]] Step after_network_limit();

private:
    [[nodiscard]] std::size_t usable_after(std::size_t start) const;
    /// Moves to the next pool. Returns true if that completes a round, in which every usable pool was left.
    bool move_on();
    [[nodiscard]] std::chrono::milliseconds back_off(unsigned attempt);
    [[nodiscard]] std::chrono::milliseconds jittered(std::chrono::milliseconds longest);

    std::vector<bool> usable_;
    const NetworkSettings& network_;
    std::minstd_rand jitter_;
    std::size_t active_ = 0;
    std::size_t primary_ = 0;
    /// Failures in a row of the active pool.
    unsigned failures_here_ = 0;
    /// How many pools have been left in this round.
    unsigned pools_left_behind_ = 0;
    unsigned failed_rounds_ = 0;
    /// Whether a pool was left in this round only because of a network limit. Such a round does not end the
    /// run.
    bool some_pool_works_ = false;
};

}  // namespace ccminer
