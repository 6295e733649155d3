#include "gpu/tuning/config_search.h"

#include <algorithm>

#include "util/error.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr double kFirstLookSeconds = 0.05;
/// Long enough for a card at its power limit to settle.
constexpr double kFinalSeconds = 0.35;
constexpr std::size_t kFinalists = 4;
/// The factor by which a first look may undervalue a config.
constexpr double kFirstLookError = 1.02;
/// A letter whose computed config is slower than this share of the best is not searched further.
constexpr double kPromisingShare = 0.85;

/// No first look starts after this, which leaves time for the finalists.
double search_seconds(const Pow& pow) {
    return pow.n <= 2048 ? 4 : pow.n <= 32768 ? 15 : 35;
}

class Search {
public:
    Search(const Planner& planner, Stopwatch& stopwatch, const ConfigSearchOptions& options,
           const std::stop_token& stop)
        : planner_(planner),
          stopwatch_(stopwatch),
          options_(options),
          stop_(stop),
          deadline_(stopwatch.now() + search_seconds(planner.pow())) {}

    std::vector<TuningTrial> run() {
        look_at(planner_.untuned());
        if (!planner_.is_settled()) {
            for (const char letter : planner_.letters()) {
                if (const auto config = planner_.computed(letter)) look_at(*config);
            }
        }
        for (const char letter : promising_letters()) {
            for (const LaunchConfig& config : planner_.alternatives(letter, options_.exhaustive))
                look_at(config);
        }
        descend_to_cap();
        climb_gaps();
        run_final();
        return trials_;
    }

private:
    [[nodiscard]] bool ranks_before(const TuningTrial& a, const TuningTrial& b) const {
        const double cap = planner_.options().max_hash_seconds;
        if (a.seconds_per_launch > cap || b.seconds_per_launch > cap)
            return a.seconds_per_launch < b.seconds_per_launch;
        return a.hashes_per_second > b.hashes_per_second;
    }

    [[nodiscard]] bool could_beat(TuningTrial trial, const TuningTrial& leader) const {
        trial.hashes_per_second *= kFirstLookError;
        trial.seconds_per_launch /= kFirstLookError;
        return ranks_before(trial, leader);
    }

    void rank(std::vector<TuningTrial>& trials) const {
        std::stable_sort(trials.begin(), trials.end(),
                         [this](const auto& a, const auto& b) { return ranks_before(a, b); });
    }

    std::optional<TuningTrial> measure(const LaunchConfig& config, double seconds) {
        if (stop_.stop_requested()) throw Interrupted();
        log::progress("{}tuning, {} tried, best {}; now {}", options_.label, seen_.size(),
                      trials_.empty() ? "none" : rate_text(trials_.front().hashes_per_second),
                      config.options());
        return stopwatch_.measure(config, seconds);
    }

    void look_at(const LaunchConfig& config) {
        const bool is_late = !options_.exhaustive && !trials_.empty() && stopwatch_.now() > deadline_;
        if (is_late || std::find(seen_.begin(), seen_.end(), config) != seen_.end()) return;
        seen_.push_back(config);
        if (const auto trial = measure(config, kFirstLookSeconds)) trials_.push_back(*trial);
        rank(trials_);
    }

    /// The best first, so that the deadline cuts off the least likely.
    [[nodiscard]] std::vector<char> promising_letters() const {
        if (options_.exhaustive || trials_.empty()) return planner_.letters();
        std::vector<char> letters;
        for (const TuningTrial& trial : trials_) {
            if (trial.hashes_per_second >= kPromisingShare * trials_.front().hashes_per_second) {
                letters.push_back(trial.config.letter);
            }
        }
        return letters;
    }

    /// The rate peaks at the widest gap under the cap, and one step gains less than a first look's noise. So
    /// before the climb from the leader, this walks down from the narrowest gap of its letter that is too
    /// slow.
    void descend_to_cap() {
        if (trials_.empty()) return;
        const char letter = trials_.front().config.letter;
        for (std::optional<LaunchConfig> last;;) {
            const auto too_slow = std::find_if(trials_.begin(), trials_.end(), [&](const TuningTrial& trial) {
                return trial.config.letter == letter &&
                       trial.seconds_per_launch > planner_.options().max_hash_seconds;
            });
            if (too_slow == trials_.end() || too_slow->config == last) return;
            last = too_slow->config;
            for (const LaunchConfig& config : planner_.neighbours(*last)) {
                if (config.lookup_gap < last->lookup_gap) look_at(config);
            }
        }
    }

    void climb_gaps() {
        for (std::optional<LaunchConfig> leader; !trials_.empty() && leader != trials_.front().config;) {
            leader = trials_.front().config;
            for (const LaunchConfig& config : planner_.neighbours(*leader)) look_at(config);
        }
    }

    /// A short measurement flatters some configs, so the winner is always one that had a long one.
    void run_final() {
        std::vector<TuningTrial> finalists;
        auto rest = trials_.begin();
        for (; rest != trials_.end() && finalists.size() < kFinalists; ++rest) {
            rank(finalists);
            if (!finalists.empty() && !could_beat(*rest, finalists.front())) break;
            if (const auto trial = measure(rest->config, kFinalSeconds)) finalists.push_back(*trial);
        }
        rank(finalists);
        trials_.insert(trials_.erase(trials_.begin(), rest), finalists.begin(), finalists.end());
        if (trials_.empty()) return;
        std::vector<TuningTrial> others(trials_.begin() + 1, trials_.end());
        rank(others);
        std::copy(others.begin(), others.end(), trials_.begin() + 1);
    }

    const Planner& planner_;
    Stopwatch& stopwatch_;
    const ConfigSearchOptions& options_;
    const std::stop_token& stop_;
    double deadline_;
    std::vector<LaunchConfig> seen_;
    std::vector<TuningTrial> trials_;  ///< ranked
};

}  // namespace

std::vector<TuningTrial> search_configs(const Planner& planner, Stopwatch& stopwatch,
                                        const ConfigSearchOptions& options, const std::stop_token& stop) {
    return Search(planner, stopwatch, options, stop).run();
}

}  // namespace ccminer
