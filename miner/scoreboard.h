// What became of the shares, for each pool and each device.
#pragma once

#include <deque>
#include <mutex>

#include "rig/stats.h"
#include "util/instant.h"

namespace ccminer {

/// Any thread may call.
class Scoreboard {
public:
    void record_job(const Job& job);
    void record_waiting(Seconds time);
    /// A stretch of work on the latest job, and the shares that its hashes hold on average.
    void record_mining(Seconds time, double expected_shares);

    /// Notes a share that is about to be submitted. False if its answer would be one more than `limit`.
    [[nodiscard]] bool admit(const Share& share, std::size_t device, std::optional<std::uint64_t> limit);
    /// Returns the totals after it.
    ShareCounts record_verdict(const Share& share, const Verdict& verdict);

    [[nodiscard]] ShareCounts totals() const;
    [[nodiscard]] bool awaits_verdicts() const;
    /// Adds the pools and the shares to a snapshot that has the devices.
    void fill(Stats& stats, std::span<const PoolStatus> pools) const;

private:
    struct Submitted {
        Hash256 digest{};
        std::size_t device = 0;
    };
    struct PoolScore {
        PoolStats stats;
        std::optional<Instant> last_share;
    };
    struct Stretch {
        Seconds end;  ///< in mining time
        double expected_shares = 0;
    };
    struct Answered {
        ShareRecord record;
        std::optional<std::size_t> device;
    };

    [[nodiscard]] PoolScore& score_of(std::size_t pool);
    [[nodiscard]] std::optional<std::size_t> take_finder(const Share& share);

    mutable std::mutex mutex_;
    std::deque<Submitted> submitted_;
    std::deque<Answered> answered_;  ///< newest first
    std::vector<PoolScore> pools_;
    std::vector<ShareCounts> devices_;
    ShareCounts totals_;
    Seconds mining_time_{0};
    ShareYield yield_;
    std::deque<Stretch> not_yet_in_yield_;
    std::optional<Instant> last_accepted_;
    double accepted_hashes_ = 0;
    double expected_shares_ = 0;
    double waiting_seconds_ = 0;
    std::size_t latest_pool_ = 0;
    std::string algorithm_;
    std::optional<Pow> pow_;
};

}  // namespace ccminer
