#include "miner/dispatcher.h"

#include <algorithm>
#include <utility>

namespace ccminer {

void MiningDispatcher::set_job(std::shared_ptr<const Job> job) {
    {
        const std::lock_guard lock(mutex_);
        ++serial_;
        if (job->clean || (job_ && job_->pool != job->pool)) oldest_wanted_ = serial_;
        if (pow_ != job->pow) std::exchange(pow_changed_, {}).request_stop();
        pow_ = job->pow;
        move_cursor_to(*job);
        job_ = std::move(job);
        wants_work_ = false;
    }
    worker_events().notify();
}

void MiningDispatcher::withdraw(std::size_t pool) {
    const std::lock_guard lock(mutex_);
    if (!job_ || job_->pool != pool) return;
    job_.reset();
    oldest_wanted_ = ++serial_;
}

void MiningDispatcher::set_paused(bool paused) {
    {
        const std::lock_guard lock(mutex_);
        if (std::exchange(paused_, paused) == paused) return;
        if (paused) oldest_wanted_ = ++serial_;
    }
    worker_events().notify();
}

void MiningDispatcher::close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    oldest_wanted_ = ++serial_;
}

std::shared_ptr<const Job> MiningDispatcher::job() const {
    const std::lock_guard lock(mutex_);
    return job_;
}

bool MiningDispatcher::take_work_request() {
    const std::lock_guard lock(mutex_);
    return std::exchange(wants_work_, false);
}

std::optional<PowRequest> MiningDispatcher::pow_request() const {
    const std::lock_guard lock(mutex_);
    if (!pow_) return std::nullopt;
    CleanJobPace pace = job_ ? job_->pace : CleanJobPace{};
    // A hit is sent only after its recheck, so the hash and the recheck together must end before the next
    // clean job. But the hash keeps at least half of that time, because a block counts even when it is late.
    pace.longest = std::max(pace.longest - rechecker_.cost(*pow_), pace.longest / 2);
    return PowRequest{*pow_, pow_changed_.get_token(), pace};
}

std::optional<AssignedTask> MiningDispatcher::assign(std::size_t device, const Pow& prepared,
                                                     std::uint64_t max_nonces) {
    const std::lock_guard lock(mutex_);
    if (!job_ || paused_ || closed_ || job_->pow != prepared) return std::nullopt;
    if (cursor_.left.count < std::min(max_nonces, kNonceCount)) roll();
    const NonceRange nonces = cursor_.left.take(max_nonces);
    look_ahead();
    if (nonces.count == 0) return std::nullopt;
    const Task task{cursor_.work.header, target_for(nonces), nonces};
    return AssignedTask{device, prepared, task, job_, cursor_.work.extranonce2, serial_};
}

bool MiningDispatcher::is_wanted(const AssignedTask& assigned) const {
    return assigned.job_serial >= oldest_wanted_;
}

void MiningDispatcher::complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) {
    rechecker_.add(assigned, hits);
}

/// Keeps the cursors of recent jobs, so that a repeated job goes on where it stopped. That matters for a job
/// without an extranonce: it has a single header, which claim_work() does not hand out a second time.
void MiningDispatcher::move_cursor_to(const Job& job) {
    if (cursor_.job) earlier_cursors_.push_front(std::move(cursor_));
    if (earlier_cursors_.size() > kMaxEarlierCursors) earlier_cursors_.pop_back();
    cursor_ = {.job = job.identity};
    const auto earlier = std::ranges::find(earlier_cursors_, job.identity, &Cursor::job);
    if (earlier == earlier_cursors_.end()) return;
    cursor_ = std::move(*earlier);
    cursor_.has_asked_for_more = false;
    earlier_cursors_.erase(earlier);
}

/// Moves to the job's next header, if it has one. The rest of the old header is given up, because it would
/// make a short launch and a new header costs next to nothing.
void MiningDispatcher::roll() {
    std::optional<Work> fresh = cursor_.spare ? std::exchange(cursor_.spare, {}) : job_->claim_work();
    if (!fresh) return;
    cursor_.work = std::move(*fresh);
    cursor_.left = {0, kNonceCount};
}

/// Claims the next header halfway through the present one. If there is none, the source still has time to
/// fetch more work.
void MiningDispatcher::look_ahead() {
    if (cursor_.left.count > kNonceCount / 2 || cursor_.spare || cursor_.has_asked_for_more) return;
    cursor_.spare = job_->claim_work();
    if (cursor_.spare) return;
    cursor_.has_asked_for_more = wants_work_ = true;
    supervisor_events().notify();
}

Target MiningDispatcher::target_for(NonceRange nonces) const {
    const double least =
        std::max(min_hashes_per_hit_.load(), static_cast<double>(nonces.count) / kMaxHitsPerTask);
    // The margin keeps rounding from ever making the target easier than the job's.
    return least > 1.01 * job_->target.expected_hashes() ? Target::from_expected_hashes(least) : job_->target;
}

}  // namespace ccminer
