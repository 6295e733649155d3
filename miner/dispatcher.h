// The dispatcher for mining. It cuts the present job into tasks, and knows which earlier tasks are still
// wanted.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "rig/rechecker.h"

namespace ccminer {

class MiningDispatcher final : public Dispatcher {
public:
    /// A task's target is made harder if necessary, so that the task gives at most about this many hits.
    static constexpr double kMaxHitsPerTask = 256;

    void set_job(std::shared_ptr<const Job> job);
    /// Ends the work on the present job if it is from this pool.
    void withdraw(std::size_t pool);
    /// A pause ends the running tasks and gives out no new ones, but keeps the job.
    void set_paused(bool paused);
    /// Ends the running tasks, and gives out no more for the rest of the run.
    void close();
    /// Limits the flow of hits: the devices report only hits that take at least this many hashes on average,
    /// even if a share takes fewer. Those hits are still shares, and they include every block unless a block
    /// also takes fewer hashes.
    void set_min_hashes_per_hit(double hashes) { min_hashes_per_hit_ = hashes; }

    /// Returns the present job, or null while there is none.
    [[nodiscard]] std::shared_ptr<const Job> job() const;
    /// Returns true if the present job is about to run out of work, so that the caller should ask the source
    /// for more. It returns true only once for each job.
    [[nodiscard]] bool take_work_request();
    [[nodiscard]] Rechecker& rechecker() { return rechecker_; }

    [[nodiscard]] std::optional<PowRequest> pow_request() const override;
    [[nodiscard]] std::optional<AssignedTask> assign(std::size_t device, const Pow& prepared,
                                                     std::uint64_t max_nonces) override;
    [[nodiscard]] bool is_wanted(const AssignedTask& assigned) const override;
    void complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) override;

private:
    static constexpr std::size_t kMaxEarlierCursors = 256;

    /// Records how much of a job has been given out.
    struct Cursor {
        std::optional<Header> job{};  ///< the job's Job::identity
        /// The header that tasks are being cut from, and its nonces that have not been given out.
        Work work{};
        NonceRange left{};
        /// The next header, if it has been claimed already.
        std::optional<Work> spare{};
        bool has_asked_for_more = false;
    };

    void move_cursor_to(const Job& job);
    void roll();
    void look_ahead();
    [[nodiscard]] Target target_for(NonceRange nonces) const;

    mutable std::mutex mutex_;
    std::shared_ptr<const Job> job_;
    Cursor cursor_;
    std::deque<Cursor> earlier_cursors_;  ///< the newest first
    std::optional<Pow> pow_;
    std::stop_source pow_changed_;
    /// This number rises with each new job, and whenever the running tasks are ended. Each task carries the
    /// value that it had when the task was assigned, and is wanted while that is at least `oldest_wanted_`.
    std::uint64_t serial_ = 0;
    bool paused_ = false;
    bool closed_ = false;
    bool wants_work_ = false;
    std::atomic<std::uint64_t> oldest_wanted_ = 0;
    std::atomic<double> min_hashes_per_hit_ = 0;
    Rechecker rechecker_;
};

}  // namespace ccminer
