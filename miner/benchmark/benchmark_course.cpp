#include "miner/benchmark/benchmark_course.h"

#include <cmath>

namespace ccminer {
namespace {

/// Rechecks take about this part of one core, and are never more than so many a second.
constexpr double kRecheckShareOfCore = 0.02;
constexpr double kMostHitsPerSecond = 20;
/// A device's first tasks are expected to hold so many hits that a sound device has one: 1 - e^-24.
constexpr double kHitsInFirstTasks = 24;
/// Where the merkle root lies, which has no say in N.
constexpr std::size_t kCounterOffset = 36;

}  // namespace

BenchmarkCourse::BenchmarkCourse(const Pow& pow, const Header& header, std::size_t devices)
    : pow_(pow), header_(header), laps_(devices), hits_checked_(devices) {}

void BenchmarkCourse::start(std::optional<Seconds> duration) {
    {
        const std::lock_guard lock(mutex_);
        start_ = steady_now();
        if (duration) deadline_ = *start_ + *duration;
    }
    workers_bell().ring();
}

Instant BenchmarkCourse::deadline() const {
    const std::lock_guard lock(mutex_);
    return deadline_;
}

std::vector<BenchmarkCourse::Lap> BenchmarkCourse::laps() const {
    const std::lock_guard lock(mutex_);
    return laps_;
}

std::optional<Ticket> BenchmarkCourse::assign(std::size_t device, const Pow&, std::uint64_t most_nonces) {
    const std::lock_guard lock(mutex_);
    Lap& lap = laps_[device];
    lap.is_over = lap.has_begun && steady_now() >= deadline_;
    if (!start_ || lap.is_over) return std::nullopt;
    lap.has_begun = true;
    if (left_.count < std::min(most_nonces, kNonceCount)) next_header();
    const NonceRange nonces = left_.take(most_nonces);
    return Ticket{device, pow_, Task{header_, target_for(lap, nonces), nonces}, nullptr, {}};
}

void BenchmarkCourse::complete(const Ticket& ticket, std::span<const std::uint32_t> hits) {
    const std::lock_guard lock(mutex_);
    Lap& lap = laps_[ticket.device];
    lap.hashes += ticket.task.nonces.count;
    lap.time = steady_now() - start_.value_or(Instant{});
    lap.has_hit = lap.has_hit || !hits.empty();

    // The first tasks hold far more hits than there is time to check, so each device has an allowance.
    double& checked = hits_checked_[ticket.device];
    const double allowed =
        std::max(0.0, std::floor(1 + 1.5 * hits_per_second() * lap.time.count() - checked));
    hits = hits.last(std::min(hits.size(), static_cast<std::size_t>(allowed)));
    checked += static_cast<double>(hits.size());
    rechecker_.add(ticket, hits);
}

void BenchmarkCourse::next_header() {
    Bytes bytes(header_.bytes().begin(), header_.bytes().end());
    store_le32(&bytes[kCounterOffset], load_le32(&bytes[kCounterOffset]) + 1);
    header_ = Header(bytes);
    left_ = {0, kNonceCount};
}

/// For each device.
double BenchmarkCourse::hits_per_second() const {
    const double affordable = kRecheckShareOfCore / rechecker_.cost(pow_).count();
    return std::min(affordable, kMostHitsPerSecond) / static_cast<double>(laps_.size());
}

Target BenchmarkCourse::target_for(const Lap& lap, NonceRange nonces) const {
    const double hashes_per_hit = lap.has_hit
                                      ? static_cast<double>(lap.hashes) / lap.time.count() / hits_per_second()
                                      : static_cast<double>(nonces.count) / kHitsInFirstTasks;
    return hashes_per_hit > 1 ? Target::from_expected_hashes(hashes_per_hit) : Target::easiest();
}

}  // namespace ccminer
