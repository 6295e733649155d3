// Wakes threads that wait for something to change, so that none of them has to poll.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "util/instant.h"

namespace ccminer {

/// Counts notifications. To wait for a condition, read count(), check the condition, and then pass that count
/// to wait(). A notify() that comes between the check and the wait is not lost.
class EventCount {
public:
    void notify();
    [[nodiscard]] std::uint64_t count() const;
    /// Blocks until the count differs from `seen`, `deadline` passes or a stop is requested. Returns the
    /// count.
    std::uint64_t wait(std::uint64_t seen, const std::stop_token& stop, Instant deadline = Instant::max());

private:
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::uint64_t count_ = 0;
};

/// Sleeps until `deadline` passes or a stop is requested.
void sleep_until(Instant deadline, const std::stop_token& stop);

}  // namespace ccminer
