// What the jobs of all protocols have in common, and the two rules that say when one is stale.
#pragma once

#include <deque>
#include <mutex>

#include "core/work_source.h"

namespace ccminer {

class JobHistory;

struct PoolJob : Job {
    /// Queues a share for its server, or reports it as dropped. Any thread may call it, and it never waits
    /// for the network.
    virtual void submit(const Share& share) const = 0;
    [[nodiscard]] bool takes_shares() const final;
    [[nodiscard]] bool takes_blocks() const final;

    std::uint64_t connection = 0;  ///< the number of the connection on which the job came
    Hash256 parent{};              ///< the hash of the block that the job builds on
    std::size_t extranonce2_size = 0;
    /// The network's hashes per second. Only nodes report it.
    std::optional<double> network_rate;
    /// Whether shares of earlier jobs are still sent, by --submit-stale or the server's `submitold`.
    bool wants_stale_shares = false;
    std::shared_ptr<const JobHistory> history;
};

/// Remembers the latest jobs of one pool, over all its connections, to tell which of them are stale. It is
/// thread-safe, and its jobs keep it alive.
///
/// A "clean" job is one that makes all earlier jobs stale, like Stratum's `clean_jobs`.
class JobHistory : public std::enable_shared_from_this<JobHistory> {
public:
    /// Records the newest job, and sets its `history` and `pace`. A job with a new parent is made clean.
    void add(PoolJob& job, Seconds block_spacing, Instant now);

    /// Whether the job's shares still count. They do until a clean job comes that is not a repeat of this
    /// one. This and takes_blocks() are always true if the newest job has `wants_stale_shares`.
    [[nodiscard]] bool takes_shares(const PoolJob& job) const;
    /// Whether the job's blocks still count. They do while its parent is the tip or the block before the tip,
    /// however many clean jobs have come.
    [[nodiscard]] bool takes_blocks(const PoolJob& job) const;
    /// Whether the pool has since given this job's id to a different job.
    [[nodiscard]] bool is_id_reused(const PoolJob& job) const;

private:
    struct Live {
        std::string id;
        std::optional<Header> identity;
    };

    /// Measures the time since the previous clean job, if both came on one connection.
    void time_clean_job(const PoolJob& job, Instant now);

    mutable std::mutex mutex_;
    std::deque<Live> live_;  ///< the jobs since the last clean one, the newest first
    std::optional<Hash256> tip_;
    std::optional<Hash256> former_tip_;
    bool wants_stale_shares_ = false;

    /// The rest measures the intervals between clean jobs, for Job::pace.
    Instant last_clean_;
    std::optional<std::uint64_t> last_clean_connection_;
    Seconds mean_interval_{};
    std::size_t intervals_ = 0;  ///< how many intervals are in the mean
    std::deque<Seconds> recent_intervals_;
};

}  // namespace ccminer
