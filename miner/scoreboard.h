// Counts what became of the shares, for each pool and each device.
#pragma once

#include <deque>
#include <mutex>

#include "rig/stats.h"
#include "util/instant.h"

namespace ccminer {

/// Any thread may call the methods.
class Scoreboard {
public:
    void record_job(const Job& job);
    /// Adds time for which --max-diff or --max-rate paused the devices.
    void record_waiting(Seconds time);
    /// Adds time spent on the latest job, and the number of shares that its hashes should have given.
    void record_mining(Seconds time, double expected_shares);

    /// Notes a share that is about to be submitted, and returns true. If the shares that have been answered
    /// or are on their way already reach `limit`, it returns false, and the share must not be submitted.
    [[nodiscard]] bool admit(const Share& share, std::size_t device, std::optional<std::uint64_t> limit);
    /// Returns the run's totals, including this verdict.
    ShareCounts record_verdict(const Share& share, const Verdict& verdict);

    [[nodiscard]] ShareCounts totals() const;
    [[nodiscard]] bool awaits_verdicts() const;
    /// Adds the pools and the shares to a snapshot that already lists the devices.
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
    struct MiningPeriod {
        Seconds end;  ///< on the clock of mining_time_
        double expected_shares = 0;
    };
    struct Answered {
        ShareRecord record;
        std::optional<std::size_t> device;
    };

    [[nodiscard]] PoolScore& score_of(std::size_t pool);
    /// Removes the share from those that await a verdict, and returns the device that found it.
    [[nodiscard]] std::optional<std::size_t> take_submitted(const Share& share);

    mutable std::mutex mutex_;
    std::deque<Submitted> submitted_;
    std::deque<Answered> answered_;  ///< newest first
    std::vector<PoolScore> pools_;
    std::vector<ShareCounts> devices_;
    ShareCounts totals_;
    Seconds mining_time_{0};
    ShareYield yield_;
    std::deque<MiningPeriod> not_yet_in_yield_;
    std::optional<Instant> last_accepted_;
    double accepted_hashes_ = 0;
    double expected_shares_ = 0;
    double waiting_seconds_ = 0;
    std::size_t latest_pool_ = 0;
    std::string algorithm_;
    std::optional<Pow> pow_;
};

}  // namespace ccminer
