#include "monitor/http/watched_run.h"

#include "util/event_count.h"

namespace ccminer {
namespace {

/// A client that has been silent for longer than this is not waited for.
constexpr Seconds kLongestPollInterval{5};
/// The process must be gone within a second of a signal. This still exceeds the interval at which the page
/// polls a search or a benchmark (page.js).
constexpr Seconds kLingerAfterStop{0.7};

}  // namespace

WatchedRun::WatchedRun(Monitored monitored)
    : monitored_(std::move(monitored)), on_stop_(monitored_.stop, [this] { stopped_at_ = steady_now(); }) {}

Stats WatchedRun::stats() const {
    const std::lock_guard lock(mutex_);
    if (final_stats_) return *final_stats_;
    Stats stats = monitored_.stats();
    if (monitored_.stop.stop_requested()) stats.ending = Ending::stopped;
    return stats;
}

void WatchedRun::end(Ending ending, Seconds linger) {
    if (last_poll_.load() < steady_now() - kLongestPollInterval) return;
    Stats last = stats();
    last.ending = last.ending.value_or(ending);
    if (last.search && last.ending == Ending::finished) last.search->is_finished = true;
    const bool was_stopped = last.ending == Ending::stopped;
    {
        const std::lock_guard lock(mutex_);
        final_stats_ = std::move(last);
    }
    if (was_stopped) {
        // The devices have used some of the time already, so it counts from the request to stop.
        sleep_until(std::min(stopped_at_.load(), steady_now()) + kLingerAfterStop, {});
    } else {
        sleep_until(steady_now() + linger, monitored_.stop);
    }
}

}  // namespace ccminer
