#include "net/events.h"

#include <utility>

namespace ccminer {

void EventQueue::post(PoolEvent event) {
    const std::lock_guard lock(mutex_);
    events_.push_back(std::move(event));
    posted_.notify_one();
}

void EventQueue::drop(const Share& share, std::string reason) {
    post(ShareJudged{share, {Verdict::Outcome::dropped, std::move(reason)}});
}

std::vector<PoolEvent> EventQueue::collect(Instant deadline, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    posted_.wait_for(lock, stop, time_until(deadline), [this] { return !events_.empty(); });
    return std::exchange(events_, {});
}

}  // namespace ccminer
