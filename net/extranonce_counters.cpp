#include "net/extranonce_counters.h"

#include <algorithm>
#include <atomic>

#include "net/limits.h"

namespace ccminer {

std::optional<std::uint64_t> WorkCounter::claim(std::uint64_t capacity) {
    const std::uint64_t number = claimed_++;
    if (number >= capacity) return std::nullopt;
    ++*total_;
    return number;
}

ExtranonceCounters::ExtranonceCounters(std::uint64_t first_extranonce)
    : total_(std::make_shared<std::atomic<std::uint64_t>>(first_extranonce)) {}

std::shared_ptr<WorkCounter> ExtranonceCounters::counter_for(const Header& identity) {
    const auto known = std::ranges::find(recent_, identity, &Entry::identity);
    if (known != recent_.end()) return known->counter;
    if (recent_.size() == limits::kLiveJobs) recent_.pop_back();
    recent_.push_front({identity, std::make_shared<WorkCounter>(total_)});
    return recent_.front().counter;
}

}  // namespace ccminer
