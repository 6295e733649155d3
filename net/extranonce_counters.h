// Counts the headers that have been made from each job, so that no work is done twice when a pool repeats a
// job.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <optional>

#include "core/header.h"

namespace ccminer {

/// Counts the headers made from one job, however often and under whatever ids it was sent. Thread-safe.
class WorkCounter {
public:
    /// The number of headers made from all the jobs of one pool.
    using Total = std::shared_ptr<std::atomic<std::uint64_t>>;
    explicit WorkCounter(Total total) : total_(std::move(total)), first_extranonce_(*total_) {}

    /// Returns 0, 1, 2 and so on, and std::nullopt once `capacity` numbers have been given out.
    [[nodiscard]] std::optional<std::uint64_t> claim(std::uint64_t capacity);
    [[nodiscard]] bool has_reached(std::uint64_t capacity) const { return claimed_ >= capacity; }
    /// Returns the extranonce at which this job starts. It is above every one that earlier jobs had used, so
    /// even a repeat that is no longer remembered gets new work.
    [[nodiscard]] std::uint64_t first_extranonce() const { return first_extranonce_; }

private:
    Total total_;
    std::uint64_t first_extranonce_;
    std::atomic<std::uint64_t> claimed_ = 0;
};

/// Holds the counters of a pool's recent jobs. Only one thread at a time may use it.
class ExtranonceCounters {
public:
    explicit ExtranonceCounters(std::uint64_t first_extranonce = 0);

    /// Returns the counter of a job, which is a new one unless the job is a repeat. `identity` may be any
    /// header of the job, but the caller must always choose it in the same way.
    [[nodiscard]] std::shared_ptr<WorkCounter> counter_for(const Header& identity);

private:
    struct Entry {
        Header identity;
        std::shared_ptr<WorkCounter> counter;
    };

    WorkCounter::Total total_;
    std::deque<Entry> recent_;
};

}  // namespace ccminer
