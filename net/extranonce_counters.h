// Remembers what has been handed out, so that a repeated job never repeats work.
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
    using Total = std::shared_ptr<std::atomic<std::uint64_t>>;
    explicit WorkCounter(Total total) : total_(std::move(total)), first_extranonce_(*total_) {}

    /// 0, 1, 2 and so on; nothing once `capacity` numbers are out.
    [[nodiscard]] std::optional<std::uint64_t> claim(std::uint64_t capacity);
    [[nodiscard]] bool has_reached(std::uint64_t capacity) const { return claimed_ >= capacity; }
    /// Lies past all that earlier jobs have used, which also covers a repeat that has been forgotten.
    [[nodiscard]] std::uint64_t first_extranonce() const { return first_extranonce_; }

private:
    Total total_;
    std::uint64_t first_extranonce_;
    std::atomic<std::uint64_t> claimed_ = 0;
};

/// Used by one thread at a time.
class ExtranonceCounters {
public:
    explicit ExtranonceCounters(std::uint64_t first_extranonce = 0);

    /// A job is known by any one of its headers, as long as it is always the same one.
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
