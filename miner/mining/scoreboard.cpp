#include "miner/mining/scoreboard.h"

namespace ccminer {
namespace {

constexpr std::size_t kRecentShares = 20;
/// Beyond this many unanswered shares, the oldest is no longer credited to its device.
constexpr std::size_t kMaxSubmitted = 8192;

void count(ShareCounts& counts, const ShareRecord& share) {
    switch (share.verdict.outcome) {
        case Verdict::Outcome::accepted:
            ++counts.accepted;
            counts.blocks += share.is_block ? 1 : 0;
            break;
        case Verdict::Outcome::rejected:
            ++counts.rejected;
            break;
        case Verdict::Outcome::stale:
            ++counts.stale;
            break;
        case Verdict::Outcome::dropped:
            ++counts.dropped;
            break;
    }
}

}  // namespace

bool is_block(const Share& share) {
    return meets(share.digest, share.job->network_target);
}

double reached_difficulty(const Share& share) {
    return Target::from_digest(share.digest).difficulty();
}

void Scoreboard::record_job(const Job& job) {
    const std::lock_guard lock(mutex_);
    score_of(job.pool).stats.job = {job.id, job.height, job.difficulty, job.network_target.difficulty()};
    latest_pool_ = job.pool;
    algorithm_ = job.algorithm;
    pow_ = job.pow;
}

void Scoreboard::record_waiting(Seconds time) {
    const std::lock_guard lock(mutex_);
    waiting_seconds_ += time.count();
    score_of(latest_pool_).stats.waiting_seconds += time.count();
}

bool Scoreboard::admit(const Share& share, std::size_t device, std::optional<std::uint64_t> limit) {
    const std::lock_guard lock(mutex_);
    if (limit && totals_.answered() + submitted_.size() >= *limit) return false;
    submitted_.push_back({share.digest, device});
    if (submitted_.size() > kMaxSubmitted) submitted_.pop_front();
    if (devices_.size() <= device) devices_.resize(device + 1);
    score_of(share.job->pool).stats.extranonce2 = share.work.extranonce2;
    return true;
}

ShareCounts Scoreboard::record_verdict(const Share& share, const Verdict& verdict) {
    const ShareRecord record{unix_now(),      "",     share.job->pool, reached_difficulty(share),
                             is_block(share), verdict};
    const std::lock_guard lock(mutex_);
    const std::optional<std::size_t> device = take_finder(share);
    answered_.push_front({record, device});
    if (answered_.size() > kRecentShares) answered_.pop_back();

    PoolScore& pool = score_of(record.pool);
    count(totals_, record);
    count(pool.stats.shares, record);
    if (device) count(devices_[*device], record);
    if (verdict.outcome != Verdict::Outcome::dropped) {
        pool.stats.round_trip = verdict.round_trip;
        pool.last_share = steady_now();
    }
    if (verdict.outcome == Verdict::Outcome::accepted) {
        accepted_hashes_ += share.job->target.expected_hashes();
        pool.stats.accepted_difficulty += share.job->difficulty;
        pool.stats.best_share = std::max(pool.stats.best_share, record.difficulty);
    }
    return totals_;
}

ShareCounts Scoreboard::totals() const {
    const std::lock_guard lock(mutex_);
    return totals_;
}

bool Scoreboard::awaits_verdicts() const {
    const std::lock_guard lock(mutex_);
    return !submitted_.empty();
}

void Scoreboard::fill(Stats& stats, std::span<const PoolStatus> pools) const {
    const std::lock_guard lock(mutex_);
    stats.algorithm = algorithm_;
    stats.pow = pow_;
    stats.shares = totals_;
    stats.accepted_hashes = accepted_hashes_;
    stats.waiting_seconds = waiting_seconds_;
    for (std::size_t i = 0; i < devices_.size(); ++i) stats.devices.at(i).shares = devices_[i];

    for (const PoolScore& pool : pools_) {
        stats.pools.push_back(pool.stats);
        if (pool.last_share)
            stats.pools.back().seconds_since_share = (steady_now() - *pool.last_share).count();
    }
    stats.pools.resize(std::max(pools_.size(), pools.size()));
    stats.active_pool = latest_pool_;
    for (std::size_t i = 0; i < pools.size(); ++i) {
        stats.pools[i].status = pools[i];
        if (pools[i].active) stats.active_pool = i;
    }

    for (const Answered& share : answered_) {
        stats.recent_shares.push_back(share.record);
        if (share.device) stats.recent_shares.back().device = stats.devices.at(*share.device).facts.label;
    }
}

Scoreboard::PoolScore& Scoreboard::score_of(std::size_t pool) {
    if (pools_.size() <= pool) pools_.resize(pool + 1);
    return pools_[pool];
}

std::optional<std::size_t> Scoreboard::take_finder(const Share& share) {
    const auto found = std::ranges::find(submitted_, share.digest, &Submitted::digest);
    if (found == submitted_.end()) return std::nullopt;
    const std::size_t device = found->device;
    submitted_.erase(found);
    return device;
}

}  // namespace ccminer
