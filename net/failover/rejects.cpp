#include "net/failover/rejects.h"

#include <algorithm>
#include <cmath>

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

/// What people most often mean instead when they name an algorithm.
std::string_view likely_mistake(std::string_view algorithm) {
    if (algorithm == "blake") return "try -a blakecoin, which cudaminer called blake";
    if (algorithm == "blakecoin") return "try -a vanilla or -a blake";
    if (algorithm == "vanilla") return "try -a blakecoin or -a blake";
    if (algorithm == "keccak") return "try -a keccakc";
    if (algorithm == "keccakc") return "try -a keccak";
    if (algorithm == "scrypt") return "check N, as in -a scrypt:2048, or try -a scrypt-jane";
    return "check the coin's N-factor, as in -a scrypt-jane:14 or -a scrypt-jane:YAC";
}

}  // namespace

bool means_stale(std::string_view reason) {
    return mentions_any(reason, {"stale", "job not found", "unknown job", "invalid job", "expired",
                                 "unknown work", "inconclusive", "prevblk"});
}

bool means_low_difficulty(std::string_view reason) {
    // yiimp says "Invalid share" of a digest that is nowhere near the target.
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
    return "Shares keep being rejected for low difficulty. " + advice(pool);
}

std::string RejectAdvisor::advice(const PoolSettings& pool) const {
    double best_rejected = 1;
    double worst_accepted = INFINITY;
    for (const auto& [is_accepted, surplus] : recent_) {
        if (is_accepted) worst_accepted = std::min(worst_accepted, surplus);
        if (!is_accepted) best_rejected = std::max(best_rejected, surplus);
    }
    std::string wrong_hash = formatted("The algorithm may not be {}: {}", pool.algorithm.name(),
                                       likely_mistake(pool.algorithm.facts().name));
    if (!pool.url.is_stratum()) return wrong_hash;
    // Only a pool that computes the same digests draws a clean line between the two kinds.
    if (std::isfinite(worst_accepted) && worst_accepted > best_rejected) {
        const double multiplier = std::exp2(std::ceil(std::log2(best_rejected))) / pool.difficulty_factor;
        return formatted("The pool has another difficulty scale: try --diff-multiplier {:g}", multiplier);
    }
    return wrong_hash + ". If it is, the pool has another difficulty scale: try --diff-multiplier 256";
}

}  // namespace ccminer
