// A device's rate, from nothing but the times at which its tasks end.
#pragma once

#include <deque>
#include <vector>

#include "util/instant.h"

namespace ccminer {

/// A task may take 40 s, and a back end holds several, one behind the other or side by side. Counting what
/// ended within a fixed window would then be wrong by whole tasks. So each task runs in a lane, which the
/// next one inherits, and the rate is taken between two ends in the same lane: a whole number of the device's
/// cycles.
class RateMeter {
public:
    using Lane = std::size_t;

    explicit RateMeter(Seconds window) : window_(window) {}

    [[nodiscard]] Lane begin(Instant now);
    /// With no hashes for a task that was dropped, whose time counts all the same.
    void end(Lane lane, std::uint64_t hashes, Instant now);
    /// Hashes of a task whose lane has already ended.
    void add(std::uint64_t hashes) { hashes_ += hashes; }

    /// As of the latest end.
    [[nodiscard]] double rate() const { return rate_; }

private:
    struct Mark {
        Instant time;
        std::uint64_t hashes = 0;  ///< of all lanes
    };
    struct LaneHistory {
        Instant began;
        std::deque<Mark> marks;
    };

    Seconds window_;
    Seconds task_time_{0};
    std::vector<LaneHistory> lanes_;
    std::vector<Lane> free_lanes_;
    std::uint64_t hashes_ = 0;
    Mark latest_;  ///< the latest end, or the very beginning
    double rate_ = 0;
};

}  // namespace ccminer
