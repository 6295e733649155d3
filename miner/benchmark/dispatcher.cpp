#include "miner/benchmark/dispatcher.h"

#include <cmath>

namespace ccminer {
namespace {

/// Rechecks take about this part of one core, and are never more than so many a second.
constexpr double kRecheckShareOfCore = 0.02;
constexpr double kMaxHitsPerSecond = 20;
/// A device's first tasks are expected to hold so many hits that a sound device has one: 1 - e^-24.
constexpr double kHitsInFirstTasks = 24;
/// Where the merkle root lies, which has no say in N.
constexpr std::size_t kCounterOffset = HeaderLayout::kMerkleRootAt;

}  // namespace

BenchmarkDispatcher::BenchmarkDispatcher(const Pow& pow, const Header& header, std::size_t devices)
    : pow_(pow), header_(header), progress_(devices), hits_checked_(devices) {}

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
    if (left_.count < std::min(max_nonces, kNonceCount)) next_header();
    const NonceRange nonces = left_.take(max_nonces);
    return AssignedTask{device, pow_, Task{header_, target_for(progress, nonces), nonces}, nullptr, {}};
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

void BenchmarkDispatcher::next_header() {
    Bytes bytes(header_.bytes().begin(), header_.bytes().end());
    store_le32(&bytes[kCounterOffset], load_le32(&bytes[kCounterOffset]) + 1);
    header_ = Header(bytes);
    left_ = {0, kNonceCount};
}

/// For each device.
double BenchmarkDispatcher::hits_per_second() const {
    const double affordable = kRecheckShareOfCore / rechecker_.cost(pow_).count();
    return std::min(affordable, kMaxHitsPerSecond) / static_cast<double>(progress_.size());
}

Target BenchmarkDispatcher::target_for(const Progress& progress, NonceRange nonces) const {
    const double hashes_per_hit =
        progress.has_hit ? static_cast<double>(progress.hashes) / progress.time.count() / hits_per_second()
                         : static_cast<double>(nonces.count) / kHitsInFirstTasks;
    return hashes_per_hit > 1 ? Target::from_expected_hashes(hashes_per_hit) : Target::easiest();
}

}  // namespace ccminer
