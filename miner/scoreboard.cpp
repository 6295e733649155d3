#include "miner/scoreboard.h"

#include <cmath>

#include "rig/dispatcher.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::size_t kRecentShares = 20;
/// Beyond this many unanswered shares, the oldest is no longer credited to its device.
constexpr std::size_t kMaxSubmitted = 8192;
/// Every reason becomes a series in the metrics, so a pool's further reasons are counted together as "other".
constexpr std::size_t kMaxReasons = 16;
/// The yield forgets old shares with this time constant. It does so only while it holds more than
/// kMinSharesInYield, because a smaller sample cannot tell a real loss from bad luck.
constexpr Seconds kYieldMemory{600};
constexpr double kMinSharesInYield = 500;

/// Returns how long it may take from the end of a launch until the pool has answered its shares. At a large
/// N, most of that time goes to the CPU's recheck.
Seconds time_to_verdict(const std::optional<Pow>& pow) {
    return Seconds{pow && pow->n >= 1U << 15 ? 20 : 5};
}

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

/// Whether `word` is an error code, as in "job not found (21)" or "error 21".
bool is_error_code(std::string_view previous_word, std::string_view word) {
    if (previous_word.ends_with("error") || previous_word.ends_with("code")) return true;
    return word.starts_with('(') && word.ends_with(')') && word.size() <= 8 && word.find('.') == word.npos;
}

/// Puts # in place of figures, so that "Job 4f3 not found" and "Job 4f4 not found" count as one reason.
std::string reason_without_figures(std::string_view reason) {
    const std::string lower = to_lower(trim(printable(reason, 80)));
    std::vector<std::string> words;
    for (const std::string_view word : split(lower, ' ')) {
        const bool has_digit = word.find_first_of("0123456789") != std::string_view::npos;
        words.emplace_back(has_digit && !is_error_code(words.empty() ? "" : words.back(), word) ? "#" : word);
    }
    return lower.empty() ? "no reason given" : join(words, " ");
}

void count_reason(ReasonCounts& counts, std::string_view reason) {
    const std::string key = reason_without_figures(reason);
    ++counts[counts.size() < kMaxReasons || counts.contains(key) ? key : "other"];
}

double on_pool_scale(double difficulty, const Job& job) {
    return difficulty / job.target.difficulty() * job.difficulty;
}

JobStats stats_of(const Job& job) {
    const double network = job.network_target.difficulty();
    return {.id = job.id,
            .height = job.height,
            .difficulty = job.difficulty,
            .network_difficulty = network,
            .block_difficulty = on_pool_scale(network, job),
            .hashes_per_share = job.target.expected_hashes(),
            .hashes_per_block = job.network_target == Target{} ? 0 : job.network_target.expected_hashes(),
            .is_solo = job.is_solo()};
}

ShareRecord record_of_share(const Share& share, const Verdict& verdict) {
    const double reached = share.reached_difficulty();
    return {.unix_time = unix_now(),
            .device = "",
            .pool = share.job->pool,
            .difficulty = reached,
            .is_block = share.is_block(),
            .verdict = verdict,
            .difficulty_on_pool_scale = on_pool_scale(reached, *share.job),
            .job_difficulty = share.job->difficulty};
}

void count_for_pool(PoolStats& pool, const ShareRecord& share) {
    count(pool.shares, share);
    if (share.verdict.outcome == Verdict::Outcome::accepted) {
        pool.best_share = std::max(pool.best_share, share.difficulty);
        pool.best_share_on_pool_scale =
            std::max(pool.best_share_on_pool_scale, share.difficulty_on_pool_scale);
        pool.since_accepted = {};
        return;
    }
    pool.since_accepted.last_reason = share.verdict.reason;
    if (share.verdict.outcome == Verdict::Outcome::dropped) {
        ++pool.since_accepted.dropped;
        count_reason(pool.drops, share.verdict.reason);
    } else {
        ++pool.since_accepted.refused;
        count_reason(pool.rejects, share.verdict.reason);
    }
}

}  // namespace

void Scoreboard::record_job(const Job& job) {
    const std::lock_guard lock(mutex_);
    score_of(job.pool).stats.job = stats_of(job);
    latest_pool_ = job.pool;
    algorithm_ = job.algorithm;
    pow_ = job.pow;
}

void Scoreboard::record_waiting(Seconds time) {
    const std::lock_guard lock(mutex_);
    waiting_seconds_ += time.count();
    score_of(latest_pool_).stats.waiting_seconds += time.count();
}

void Scoreboard::record_mining(Seconds time, double expected_shares) {
    const std::lock_guard lock(mutex_);
    expected_shares_ += expected_shares;
    SinceLastAccepted& since_accepted = score_of(latest_pool_).stats.since_accepted;
    since_accepted.expected_shares += expected_shares;
    if (since_accepted.expected_shares > 0) since_accepted.mining_time += time;

    const double kept = yield_.expected > kMinSharesInYield ? std::exp(-time / kYieldMemory) : 1;
    yield_ = {kept * yield_.expected, kept * yield_.accepted};
    mining_time_ += time;
    not_yet_in_yield_.push_back({mining_time_, expected_shares});
    while (not_yet_in_yield_.front().end + time_to_verdict(pow_) <= mining_time_) {
        yield_.expected += not_yet_in_yield_.front().expected_shares;
        not_yet_in_yield_.pop_front();
    }
}

bool Scoreboard::admit(const Share& share, std::size_t device, std::optional<std::uint64_t> limit) {
    const std::lock_guard lock(mutex_);
    if (limit && totals_.answered() + submitted_.size() >= *limit) return false;
    submitted_.push_back({share.digest, device});
    if (submitted_.size() > kMaxSubmitted) submitted_.pop_front();
    if (devices_.size() <= device) devices_.resize(device + 1);
    PoolStats& pool = score_of(share.job->pool).stats;
    pool.extranonce2 = share.work.extranonce2;
    ++pool.since_accepted.submitted;
    return true;
}

ShareCounts Scoreboard::record_verdict(const Share& share, const Verdict& verdict) {
    const ShareRecord record = record_of_share(share, verdict);
    const std::lock_guard lock(mutex_);
    const std::optional<std::size_t> device = take_submitted(share);
    answered_.push_front({record, device});
    if (answered_.size() > kRecentShares) answered_.pop_back();

    PoolScore& pool = score_of(record.pool);
    count(totals_, record);
    count_for_pool(pool.stats, record);
    if (device) count(devices_[*device], record);
    if (verdict.outcome != Verdict::Outcome::dropped) {
        pool.stats.round_trip = verdict.round_trip;
        pool.last_share = steady_now();
    }
    if (verdict.outcome == Verdict::Outcome::accepted) {
        accepted_hashes_ += share.job->target.expected_hashes();
        ++yield_.accepted;
        last_accepted_ = steady_now();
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
    stats.expected_shares = expected_shares_;
    stats.yield = yield_;
    if (last_accepted_) stats.seconds_since_accepted = (steady_now() - *last_accepted_).count();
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

std::optional<std::size_t> Scoreboard::take_submitted(const Share& share) {
    const auto found = std::ranges::find(submitted_, share.digest, &Submitted::digest);
    if (found == submitted_.end()) return std::nullopt;
    const std::size_t device = found->device;
    submitted_.erase(found);
    return device;
}

}  // namespace ccminer
