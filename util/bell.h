// Wakes threads that wait for something to change, so that none of them has to poll.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "util/instant.h"

namespace ccminer {

/// Read rings(), look at the state, then wait with that count: a ring in between is not lost.
class Bell {
public:
    void ring();
    [[nodiscard]] std::uint64_t rings() const;
    /// Returns the count once it is past `heard`, or at `deadline`, or after `stop`.
    std::uint64_t wait(std::uint64_t heard, const std::stop_token& stop, Instant deadline = Instant::max());

private:
    mutable std::mutex mutex_;
    std::condition_variable_any rung_;
    std::uint64_t rings_ = 0;
};

/// Sleeps until `deadline` or `stop`.
void doze_until(Instant deadline, const std::stop_token& stop);

}  // namespace ccminer
