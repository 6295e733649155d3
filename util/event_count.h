// Wakes threads that wait for something to change, so that none of them has to poll.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "util/instant.h"

namespace ccminer {

/// Read count(), look at the state, then wait with that count: a notify() in between is not lost.
class EventCount {
public:
    void notify();
    [[nodiscard]] std::uint64_t count() const;
    /// Returns the count once it is past `seen`, or at `deadline`, or after `stop`.
    std::uint64_t wait(std::uint64_t seen, const std::stop_token& stop, Instant deadline = Instant::max());

private:
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::uint64_t count_ = 0;
};

/// Sleeps until `deadline` or `stop`.
void sleep_until(Instant deadline, const std::stop_token& stop);

}  // namespace ccminer
