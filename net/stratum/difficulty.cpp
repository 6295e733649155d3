#include "net/stratum/difficulty.h"

namespace ccminer {
namespace {

constexpr Seconds kWaitForJob{2};

}  // namespace

void StratumDifficulty::announce(double difficulty, Instant now) {
    if (announced_ == difficulty) return;
    announced_ = difficulty;
    announced_at_ = now;
    was_taking_shares_ = has_passed_trial_ = false;
}

double StratumDifficulty::to_mine(double given, Instant now) const {
    if (announced() >= given) return demands_announced_ ? announced() : given;
    // Trying the lower difficulty may cost a rejected share. So the miner first waits for the job that
    // usually follows, and does not try at all if the pool accepts a share during that wait.
    const bool is_worth_trying = now - announced_at_ > kWaitForJob && !was_taking_shares_;
    return !demands_given_ && (demands_announced_ || has_passed_trial_ || is_worth_trying) ? announced()
                                                                                           : given;
}

bool StratumDifficulty::is_too_easy(double given, const Hash256& digest) const {
    return meets_only_one(given, digest) &&
           (meets(digest, target(given)) ? demands_announced_ : demands_given_);
}

bool StratumDifficulty::is_a_trial(double given, const Hash256& digest) const {
    return !has_passed_trial_ && meets_only_one(given, digest);
}

bool StratumDifficulty::learn(double given, const Hash256& digest, Verdict::Outcome outcome, Instant now) {
    const bool is_trial = meets_only_one(given, digest);
    if (outcome == Verdict::Outcome::accepted) {
        has_passed_trial_ |= is_trial;
        was_taking_shares_ |= now - announced_at_ <= kWaitForJob;
    }
    if (!is_trial || outcome != Verdict::Outcome::rejected) return false;
    (meets(digest, target(given)) ? demands_announced_ : demands_given_) = true;
    return true;
}

bool StratumDifficulty::meets_only_one(double given, const Hash256& digest) const {
    return given != announced() && meets(digest, target(given)) != meets(digest, target(announced()));
}

}  // namespace ccminer
