// Measures a device's rate from the times at which its tasks end.
#pragma once

#include <deque>
#include <vector>

#include "util/instant.h"

namespace ccminer {

/// A task may take 40 s, and a back end holds several, one behind the other or side by side. To count the
/// tasks that ended within a fixed window would then be wrong by whole tasks. So each running task occupies a
/// slot, which a later task takes over. The rate is measured between two ends in the same slot, which spans a
/// whole number of the device's cycles.
class RateMeter {
public:
    using Slot = std::size_t;

    explicit RateMeter(Seconds window) : window_(window) {}

    [[nodiscard]] Slot begin(Instant now);
    /// Ends the slot's task. A dropped task ends with zero hashes, and its time counts all the same.
    void end(Slot slot, std::uint64_t hashes, Instant now);
    /// Counts the hashes of a task that finished after it had been ended as dropped.
    void add(std::uint64_t hashes) { hashes_ += hashes; }

    /// Returns the hashes a second, as of the latest end.
    [[nodiscard]] double rate() const { return rate_; }

private:
    struct Mark {
        Instant time;
        std::uint64_t hashes = 0;  ///< of all slots
    };
    struct SlotHistory {
        Instant began;
        std::deque<Mark> marks;
    };

    Seconds window_;
    Seconds task_time_{0};
    std::vector<SlotHistory> slots_;
    std::vector<Slot> free_slots_;
    std::uint64_t hashes_ = 0;
    Mark latest_;  ///< the latest end, or the very beginning
    double rate_ = 0;
};

}  // namespace ccminer
