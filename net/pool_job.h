// What the jobs of all protocols have in common, and the two rules that say when one is stale.
#pragma once

#include <deque>
#include <mutex>

#include "core/work_source.h"

namespace ccminer {

class JobHistory;

struct PoolJob : Job {
    /// Sends a share on its way, or reports it as dropped. From any thread; never waits for the network.
    virtual void submit(const Share& share) const = 0;
    [[nodiscard]] bool takes_shares() const final;
    [[nodiscard]] bool takes_blocks() const final;

    std::uint64_t connection = 0;  ///< the one that it came on
    Hash256 parent{};              ///< the block that it builds on
    std::size_t extranonce2_size = 0;
    std::optional<double> network_rate;
    bool wants_stale_shares = false;  ///< of earlier jobs: --submit-stale, or the server's `submitold`
    std::shared_ptr<const JobHistory> history;
};

/// The latest jobs of one pool, over all its connections. Thread-safe, and kept alive by the jobs.
class JobHistory : public std::enable_shared_from_this<JobHistory> {
public:
    /// Makes a job the newest. Sets its history and pace, and makes it clean if its parent is new.
    void add(PoolJob& job, Seconds block_spacing, Instant now);

    /// Until a clean job comes, unless the pool repeats this one.
    [[nodiscard]] bool takes_shares(const PoolJob& job) const;
    /// While its parent is the tip or the block before, however many clean jobs have come.
    [[nodiscard]] bool takes_blocks(const PoolJob& job) const;
    /// Whether the pool now means other work by this job's id.
    [[nodiscard]] bool has_namesake(const PoolJob& job) const;

private:
    struct Live {
        std::string id;
        std::optional<Header> identity;
    };

    void time_clean_job(const PoolJob& job, Instant now);

    mutable std::mutex mutex_;
    std::deque<Live> live_;  ///< since the last clean job, the newest first
    std::optional<Hash256> tip_;
    std::optional<Hash256> former_tip_;
    bool wants_stale_shares_ = false;

    Instant last_clean_;
    std::optional<std::uint64_t> last_clean_connection_;
    Seconds mean_interval_{};
    std::size_t intervals_ = 0;  ///< how many the mean stands for
    std::deque<Seconds> recent_intervals_;
};

}  // namespace ccminer
