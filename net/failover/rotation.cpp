#include "net/failover/rotation.h"

#include <algorithm>
#include <utility>

namespace ccminer {

Rotation::Rotation(std::vector<bool> usable, const NetworkSettings& network, std::uint32_t jitter_seed)
    : usable_(std::move(usable)), network_(network), jitter_(jitter_seed) {
    choose(usable_.at(0) ? 0 : following());
}

std::size_t Rotation::usable_after(std::size_t start) const {
    for (std::size_t step = 1; step < usable_.size(); ++step) {
        const std::size_t pool = (start + step) % usable_.size();
        if (usable_[pool]) return pool;
    }
    return start;
}

void Rotation::choose(std::size_t pool) {
    usable_.at(pool) = true;
    active_ = primary_ = pool;
    failures_here_ = pools_left_behind_ = failed_rounds_ = 0;
    some_pool_works_ = false;
}

Rotation::Step Rotation::after_good_connection() {
    failures_here_ = pools_left_behind_ = failed_rounds_ = 0;
    some_pool_works_ = false;
    return {active_, jittered(std::min(network_.retry_pause, std::chrono::milliseconds(250)))};
}

std::optional<Rotation::Step> Rotation::after_failure() {
    if (failures_here_ < network_.retries.value_or(0)) return Step{active_, back_off(failures_here_++)};
    if (!move_on()) return Step{active_};
    const bool may_go_on = std::exchange(some_pool_works_, false) || !network_.retries || network_.loop_pools;
    if (!may_go_on) return std::nullopt;
    return Step{active_, back_off(failed_rounds_++)};
}

std::optional<Rotation::Step> Rotation::after_permanent_failure(std::size_t pool) {
    const std::size_t next = usable_after(pool);
    if (next == pool) return std::nullopt;
    usable_[pool] = false;
    if (primary_ == pool) primary_ = next;
    if (active_ == pool) {
        active_ = next;
        failures_here_ = 0;
    }
    return Step{active_};
}

Rotation::Step Rotation::after_network_limit() {
    some_pool_works_ = !move_on();
    return {active_, some_pool_works_ ? std::chrono::milliseconds() : jittered(network_.retry_pause)};
}

bool Rotation::move_on() {
    active_ = following();
    failures_here_ = 0;
    if (++pools_left_behind_ < std::ranges::count(usable_, true)) return false;
    pools_left_behind_ = 0;
    return true;
}

std::chrono::milliseconds Rotation::back_off(unsigned attempt) {
    const std::chrono::milliseconds doubled = std::chrono::seconds(1 << std::min(attempt, 20U));
    return jittered(std::min(doubled, network_.retry_pause));
}

/// Shortens a wait by up to a quarter at random, so that the rigs of a farm do not all connect to a restarted
/// pool at the same instant.
std::chrono::milliseconds Rotation::jittered(std::chrono::milliseconds longest) {
    longest = std::max(longest, std::chrono::milliseconds(10));  // Even -R 0 must not make a busy loop.
    std::uniform_int_distribution<std::int64_t> spread(longest.count() * 3 / 4, longest.count());
    return std::chrono::milliseconds(spread(jitter_));
}

}  // namespace ccminer
