#include "util/event_count.h"

namespace ccminer {

void EventCount::notify() {
    {
        const std::lock_guard lock(mutex_);
        ++count_;
    }
    changed_.notify_all();
}

std::uint64_t EventCount::count() const {
    const std::lock_guard lock(mutex_);
    return count_;
}

std::uint64_t EventCount::wait(std::uint64_t seen, const std::stop_token& stop, Instant deadline) {
    std::unique_lock lock(mutex_);
    while (count_ == seen && !stop.stop_requested() && steady_now() < deadline) {
        changed_.wait_for(lock, stop, time_until(deadline), [&] { return count_ != seen; });
    }
    return count_;
}

void sleep_until(Instant deadline, const std::stop_token& stop) {
    EventCount().wait(0, stop, deadline);
}

}  // namespace ccminer
