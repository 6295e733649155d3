#include "net/failover/rejects.h"

#include <algorithm>
#include <cmath>

#include "net/pool_client.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::size_t kAdvisorWindow = 20;
constexpr int kRejectsBeforeAdvice = 5;

bool mentions_any(std::string_view reason, std::initializer_list<std::string_view> phrases) {
    std::string text = to_lower(reason);
    std::ranges::replace(text, '-', ' ');
    return std::ranges::any_of(phrases, [&](auto phrase) { return text.find(phrase) != std::string::npos; });
}

}  // namespace

bool means_stale(std::string_view reason) {
    return mentions_any(reason, {"stale", "job not found", "unknown job", "invalid job", "expired",
                                 "unknown work", "inconclusive", "prevblk"});
}

bool means_duplicate(std::string_view reason) {
    return mentions_any(reason, {"duplicate"}) && !mentions_any(reason, {"invalid", "inconclusive"});
}

bool means_low_difficulty(std::string_view reason) {
    // The pool software yiimp says "Invalid share" when a digest is far above the target.
    return mentions_any(reason, {"low diff", "lowdiff", "difficulty too low", "above target", "high hash",
                                 "invalid share", "error 23", "error 26"});
}

std::optional<std::string> RejectAdvisor::observe(const Share& share, const Verdict& verdict,
                                                  const PoolSettings& pool) {
    const bool is_accepted = verdict.outcome == Verdict::Outcome::accepted;
    const bool is_low = verdict.outcome == Verdict::Outcome::rejected && means_low_difficulty(verdict.reason);
    if (!is_accepted && !is_low) return std::nullopt;

    if (recent_.size() == kAdvisorWindow) recent_.pop_front();
    recent_.push_back(
        {is_accepted, Target::from_digest(share.digest).difficulty() / share.job->target.difficulty()});
    if (quiet_for_ > 0) --quiet_for_;
    if (quiet_for_ > 0 || std::ranges::count(recent_, false, &Sample::is_accepted) < kRejectsBeforeAdvice) {
        return std::nullopt;
    }
    quiet_for_ = 1000;
    return formatted("{} keep being rejected for low difficulty. {}",
                     share.job->is_solo() ? "Blocks" : "Shares", advice(pool));
}

std::string RejectAdvisor::advice(const PoolSettings& pool) const {
    double best_rejected = 1;
    double worst_accepted = INFINITY;
    for (const auto& [is_accepted, difficulty_ratio] : recent_) {
        if (is_accepted) worst_accepted = std::min(worst_accepted, difficulty_ratio);
        if (!is_accepted) best_rejected = std::max(best_rejected, difficulty_ratio);
    }
    std::string wrong_hash = formatted("The algorithm may not be {}: {}", pool.algorithm.name(),
                                       pool.algorithm.facts().mistaken_for);
    if (pool.url.protocol().is_solo) return wrong_hash;
    // If every accepted share was better than every rejected one, the pool computes the same digests as the
    // miner, and only the scale of difficulty differs.
    if (std::isfinite(worst_accepted) && worst_accepted > best_rejected) {
        const double multiplier = pool.given_multiplier * std::exp2(std::floor(std::log2(best_rejected)) + 1);
        return formatted("The pool has another difficulty scale: try --diff-multiplier {}",
                         difficulty_text(multiplier));
    }
    return formatted("{}. If it is, the pool has another difficulty scale: try --diff-multiplier {}",
                     wrong_hash, difficulty_text(256 * pool.given_multiplier));
}

}  // namespace ccminer
