#include "util/bell.h"

namespace ccminer {

void Bell::ring() {
    {
        const std::lock_guard lock(mutex_);
        ++rings_;
    }
    rung_.notify_all();
}

std::uint64_t Bell::rings() const {
    const std::lock_guard lock(mutex_);
    return rings_;
}

std::uint64_t Bell::wait(std::uint64_t heard, const std::stop_token& stop, Instant deadline) {
    std::unique_lock lock(mutex_);
    while (rings_ == heard && !stop.stop_requested() && steady_now() < deadline) {
        rung_.wait_for(lock, stop, time_until(deadline), [&] { return rings_ != heard; });
    }
    return rings_;
}

void doze_until(Instant deadline, const std::stop_token& stop) {
    Bell().wait(0, stop, deadline);
}

}  // namespace ccminer
