#include "rig/benchmark/dispatcher.h"

#include <cmath>

namespace ccminer {
namespace {

/// Rechecks may take about this fraction of one core, and there are never more than so many a second.
constexpr double kRecheckFractionOfCore = 0.02;
constexpr double kMaxHitsPerSecond = 20;
/// A device's first tasks are expected to hold so many hits. A sound device then finds none with a chance of
/// only e^-24.
constexpr double kHitsInFirstTasks = 24;

}  // namespace

BenchmarkDispatcher::BenchmarkDispatcher(const Pow& pow, Workload workload, std::size_t devices)
    : pow_(pow), workload_(std::move(workload)), progress_(devices), hits_checked_(devices) {}

void BenchmarkDispatcher::start(std::optional<Seconds> duration) {
    {
        const std::lock_guard lock(mutex_);
        start_ = steady_now();
        if (duration) deadline_ = *start_ + *duration;
    }
    worker_events().notify();
}

Instant BenchmarkDispatcher::deadline() const {
    const std::lock_guard lock(mutex_);
    return deadline_;
}

std::vector<BenchmarkDispatcher::Progress> BenchmarkDispatcher::progress() const {
    const std::lock_guard lock(mutex_);
    return progress_;
}

std::optional<AssignedTask> BenchmarkDispatcher::assign(std::size_t device, const Pow&,
                                                        std::uint64_t max_nonces) {
    const std::lock_guard lock(mutex_);
    Progress& progress = progress_[device];
    progress.is_over = progress.has_begun && steady_now() >= deadline_;
    if (!start_ || progress.is_over) return std::nullopt;
    progress.has_begun = true;
    NonceSpace::Stretch stretch = next_stretch(max_nonces);
    // A message's last few nonces would make a short task, which is no measure of a device.
    if (stretch.nonces.count < max_nonces) stretch = next_stretch(max_nonces);
    AssignedTask assigned;
    assigned.device = device;
    assigned.pow = pow_;
    assigned.task = {std::move(stretch.message),
                     workload_.condition_for(hashes_per_hit(progress, stretch.nonces)), stretch.nonces};
    return assigned;
}

void BenchmarkDispatcher::complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) {
    const std::lock_guard lock(mutex_);
    Progress& progress = progress_[assigned.device];
    progress.hashes += assigned.task.nonces.count;
    progress.time = steady_now() - start_.value_or(Instant{});
    progress.has_hit = progress.has_hit || !hits.empty();

    // The first tasks hold far more hits than there is time to check, so each device has an allowance.
    double& checked = hits_checked_[assigned.device];
    const double allowed =
        std::max(0.0, std::floor(1 + 1.5 * hits_per_second() * progress.time.count() - checked));
    hits = hits.last(std::min(hits.size(), static_cast<std::size_t>(allowed)));
    checked += static_cast<double>(hits.size());
    rechecker_.add(assigned, hits);
}

NonceSpace::Stretch BenchmarkDispatcher::next_stretch(std::uint64_t max_nonces) {
    NonceSpace::Stretch stretch = workload_.space.stretch(position_, max_nonces);
    position_ = (position_ + stretch.nonces.count) % workload_.space.size();
    return stretch;
}

/// Returns the hits a second that each device should aim for.
double BenchmarkDispatcher::hits_per_second() const {
    const double affordable = kRecheckFractionOfCore / rechecker_.cost(pow_).count();
    return std::min(affordable, kMaxHitsPerSecond) / static_cast<double>(progress_.size());
}

double BenchmarkDispatcher::hashes_per_hit(const Progress& progress, NonceRange nonces) const {
    return progress.has_hit ? static_cast<double>(progress.hashes) / progress.time.count() / hits_per_second()
                            : static_cast<double>(nonces.count) / kHitsInFirstTasks;
}

}  // namespace ccminer
