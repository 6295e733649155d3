#include "net/pool_job.h"

#include <algorithm>
#include <utility>

#include "net/limits.h"

namespace ccminer {
namespace {

/// A job's pace is set only once there are this many intervals. The mean starts from the chain's block
/// spacing, if that is known, with the weight of this many.
constexpr std::size_t kMinIntervals = 3;
/// Once there are this many intervals, the mean becomes a moving average that forgets the older ones.
constexpr std::size_t kMaxIntervals = 32;

}  // namespace

bool PoolJob::takes_shares() const {
    return history->takes_shares(*this);
}

bool PoolJob::takes_blocks() const {
    return history->takes_blocks(*this);
}

void JobHistory::add(PoolJob& job, Seconds block_spacing, Instant now) {
    const std::lock_guard lock(mutex_);
    if (!tip_ && block_spacing > Seconds{}) {
        mean_interval_ = block_spacing;
        intervals_ = kMinIntervals;
    }
    if (tip_ != job.parent) {
        former_tip_ = std::exchange(tip_, job.parent);
        job.clean = true;
    }
    if (job.clean) {
        live_.clear();
        time_clean_job(job, now);
    }
    std::erase_if(live_, [&](const Live& live) { return live.id == job.id; });
    if (live_.size() == limits::kLiveJobs) live_.pop_back();
    live_.push_front({job.id, job.identity});
    wants_stale_shares_ = job.wants_stale_shares;

    job.history = shared_from_this();
    if (intervals_ >= kMinIntervals) job.pace.mean = mean_interval_;
    if (recent_intervals_.size() >= kMinIntervals) job.pace.longest = std::ranges::max(recent_intervals_);
}

void JobHistory::time_clean_job(const PoolJob& job, Instant now) {
    const Seconds interval = now - std::exchange(last_clean_, now);
    if (std::exchange(last_clean_connection_, job.connection) != job.connection) return;
    intervals_ = std::min(intervals_ + 1, kMaxIntervals);
    mean_interval_ += (interval - mean_interval_) / intervals_;
    if (recent_intervals_.size() == kMaxIntervals) recent_intervals_.pop_front();
    recent_intervals_.push_back(interval);
}

bool JobHistory::takes_shares(const PoolJob& job) const {
    const std::lock_guard lock(mutex_);
    return wants_stale_shares_ || std::ranges::any_of(live_, [&](const Live& live) {
               return live.id == job.id && live.identity == job.identity;
           });
}

bool JobHistory::takes_blocks(const PoolJob& job) const {
    const std::lock_guard lock(mutex_);
    return wants_stale_shares_ || job.parent == tip_ || job.parent == former_tip_;
}

bool JobHistory::is_id_reused(const PoolJob& job) const {
    const std::lock_guard lock(mutex_);
    const auto latest = std::ranges::find(live_, job.id, &Live::id);
    return latest != live_.end() && latest->identity != job.identity;
}

}  // namespace ccminer
