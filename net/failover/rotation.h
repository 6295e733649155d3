// Which pool comes next, and after how long. Pure policy: no thread, socket or clock.
#pragma once

#include <random>
#include <vector>

#include "net/pool_settings.h"

namespace ccminer {

class Rotation {
public:
    struct Step {
        std::size_t pool = 0;
        std::chrono::milliseconds wait{};
    };

    /// At least one pool must be usable.
    Rotation(std::vector<bool> usable, const NetworkSettings& network, std::uint32_t jitter_seed);

    [[nodiscard]] std::size_t active() const { return active_; }
    /// The pool to return to.
    [[nodiscard]] std::size_t primary() const { return primary_; }
    /// The next usable pool, which is the active one if there is no other.
    [[nodiscard]] std::size_t following() const { return usable_after(active_); }

    /// False for a pool that is disabled, or can never work.
    [[nodiscard]] bool is_usable(std::size_t pool) const { return usable_[pool]; }

    /// Makes a pool the active and primary one, and forgets all failures.
    void choose(std::size_t pool);

    /// A connection that had worked well has ended, which is no failure.
    [[nodiscard]] Step after_good_connection();
    /// Nothing once the retries are used up.
    [[nodiscard]] std::optional<Step> after_failure();
    /// That pool can never work. Nothing if it was the last; the active pool stays if it is another.
    [[nodiscard]] std::optional<Step> after_hopeless_failure(std::size_t pool);
    /// The active pool works, but its network is over a limit.
    [[nodiscard]] Step after_pass();

private:
    [[nodiscard]] std::size_t usable_after(std::size_t start) const;
    /// Moves to the next pool; true if all have then been left since one last worked.
    bool move_on();
    [[nodiscard]] std::chrono::milliseconds back_off(unsigned attempt);
    [[nodiscard]] std::chrono::milliseconds jittered(std::chrono::milliseconds longest);

    std::vector<bool> usable_;
    const NetworkSettings& network_;
    std::minstd_rand jitter_;
    std::size_t active_ = 0;
    std::size_t primary_ = 0;
    unsigned failures_here_ = 0;
    unsigned pools_left_behind_ = 0;
    unsigned failed_rounds_ = 0;
    bool some_pool_works_ = false;  ///< in this round
};

}  // namespace ccminer
