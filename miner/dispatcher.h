// Mining's dispatcher: it cuts the present job into tasks and knows which earlier ones still count.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "rig/rechecker.h"

namespace ccminer {

class MiningDispatcher final : public Dispatcher {
public:
    /// However easy the target, a task is asked for about this many hits at most.
    static constexpr double kMaxHitsPerTask = 256;

    void set_job(std::shared_ptr<const Job> job);
    /// Ends the work on that pool's jobs.
    void withdraw(std::size_t pool);
    /// A pause keeps the job but ends the work on it.
    void set_paused(bool paused);
    /// As a pause that cannot be lifted.
    void close();
    /// Asks devices only for hits that take this many hashes on average, where a share would take fewer. Such
    /// hits are shares all the same, and every block is among them unless blocks are as plentiful.
    void set_min_hashes_per_hit(double hashes) { min_hashes_per_hit_ = hashes; }

    /// Null while there is none.
    [[nodiscard]] std::shared_ptr<const Job> job() const;
    /// True once for each job that is about to run out of work.
    [[nodiscard]] bool take_work_request();
    [[nodiscard]] Rechecker& rechecker() { return rechecker_; }

    [[nodiscard]] std::optional<PowRequest> pow_request() const override;
    [[nodiscard]] std::optional<AssignedTask> assign(std::size_t device, const Pow& prepared,
                                                     std::uint64_t max_nonces) override;
    [[nodiscard]] bool is_wanted(const AssignedTask& assigned) const override;
    void complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) override;

private:
    static constexpr std::size_t kMaxEarlierCursors = 256;

    /// Where the search of a job stands.
    struct Cursor {
        std::optional<Header> job{};  ///< its identity
        Work work{};
        NonceRange left{};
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
    std::uint64_t serial_ = 0;
    bool paused_ = false;
    bool closed_ = false;
    bool wants_work_ = false;
    std::atomic<std::uint64_t> oldest_wanted_ = 0;
    std::atomic<double> min_hashes_per_hit_ = 0;
    Rechecker rechecker_;
};

}  // namespace ccminer
