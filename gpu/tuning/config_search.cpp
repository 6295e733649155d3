#include "gpu/tuning/config_search.h"

#include <algorithm>

#include "util/error.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Every candidate gets a first look, which is a measurement of this length.
constexpr double kFirstLookSeconds = 0.05;
/// The finalists are measured for this long, which lets a card at its power limit settle.
constexpr double kFinalSeconds = 0.35;
constexpr std::size_t kFinalists = 4;
/// The factor by which a first look may undervalue a config.
constexpr double kFirstLookError = 1.02;
/// A letter is not searched further if its computed config scores less than this fraction of the best.
constexpr double kPromisingFraction = 0.85;
/// A config that pins the host's memory must be faster by this factor, which is clearly more than noise.
constexpr double kHostMemoryHandicap = 1.02;
constexpr std::uint32_t kHostFractionStep = HostRowFraction::kWhole / 16;

/// Returns the time after which no further first look starts. The finalists are measured after it.
double search_seconds(const Pow& pow) {
    return pow.n <= 2048 ? 4 : pow.n <= 32768 ? 15 : 35;
}

class ConfigSearch {
public:
    ConfigSearch(const Planner& planner, Stopwatch& stopwatch, const ConfigSearchOptions& options,
                 const std::stop_token& stop)
        : planner_(planner), stopwatch_(stopwatch), options_(options), stop_(stop) {}

    std::vector<TuningTrial> run() {
        // The driver compiles a kernel's PTX when the kernel is first inspected or run, which can take
        // minutes. So every letter is inspected, and one config is run, before the clock starts.
        std::vector<LaunchConfig> computed;
        for (const char letter : planner_.letters()) {
            const std::optional<LaunchConfig> config = planner_.computed(letter);
            if (config && !planner_.is_settled()) computed.push_back(*config);
        }
        const bool may_use_host_memory = planner_.may_use_host_memory();
        first_look(planner_.untuned());

        start_clock();
        for (const LaunchConfig& config : computed) first_look(config);
        for (const char letter : promising_letters()) {
            for (const LaunchConfig& config : planner_.alternatives(letter, options_.exhaustive))
                first_look(config);
        }
        close_in_on_gap();
        // The configs with the host's memory get a deadline of their own, so they take no time from the
        // others.
        if (may_use_host_memory) {
            start_clock();
            search_host_memory();
            close_in_on_gap();
        }
        measure_finalists();
        return trials_;
    }

private:
    void start_clock() { deadline_ = stopwatch_.now() + search_seconds(planner_.pow()); }

    /// Returns the number by which trials within the latency cap are ranked.
    [[nodiscard]] double score(const TuningTrial& trial) const {
        return planner_.large_n().useful_rate(trial) /
               (trial.config.host.parts != 0 ? kHostMemoryHandicap : 1);
    }

    [[nodiscard]] bool ranks_before(const TuningTrial& a, const TuningTrial& b) const {
        const double cap = planner_.options().max_hash_seconds;
        if (a.seconds_per_launch > cap || b.seconds_per_launch > cap)
            return a.seconds_per_launch < b.seconds_per_launch;
        return score(a) > score(b);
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

    /// Measures a config briefly, unless that was done before, and returns its trial. Returns std::nullopt if
    /// the config failed or the deadline has passed.
    std::optional<TuningTrial> first_look(const LaunchConfig& config) {
        const bool is_late = !options_.exhaustive && !trials_.empty() && stopwatch_.now() > deadline_;
        if (!is_late && std::ranges::count(seen_, config) == 0) {
            seen_.push_back(config);
            if (const auto trial = measure(config, kFirstLookSeconds)) trials_.push_back(*trial);
            rank(trials_);
        }
        const auto trial = std::ranges::find(trials_, config, &TuningTrial::config);
        return trial == trials_.end() ? std::nullopt : std::optional(*trial);
    }

    /// Returns the letters that are worth a search. The best comes first, so that the deadline cuts off the
    /// least likely.
    [[nodiscard]] std::vector<char> promising_letters() const {
        if (options_.exhaustive || trials_.empty()) return planner_.letters();
        std::vector<char> letters;
        for (const TuningTrial& trial : trials_) {
            if (score(trial) >= kPromisingFraction * score(trials_.front())) {
                letters.push_back(trial.config.letter);
            }
        }
        return letters;
    }

    /// Raises the fraction of rows on the host until the bus is the limit and the rate falls. Then it does
    /// the same with less and less memory, until that is clearly slower. Less memory can be faster, since
    /// fewer pages need fewer address translations.
    void search_host_memory() {
        HostRowFraction peak{kHostFractionStep, planner_.options().host_bytes};
        for (double best = 0;; peak.bytes = peak.bytes / 4 * 3) {
            double best_of_size = 0;
            for (HostRowFraction fraction = peak; fraction.parts < HostRowFraction::kWhole;
                 fraction.parts += kHostFractionStep) {
                const double found = score_of(fraction);
                if (found * kFirstLookError <= best_of_size) break;
                if (found > best_of_size) peak = fraction;
                best_of_size = std::max(best_of_size, found);
            }
            if (best_of_size * kFirstLookError <= best) return;
            best = std::max(best, best_of_size);
        }
    }

    /// Measures the best config with that fraction and returns its score, or 0 if there is none. The time
    /// that a row takes to cross the bus is only a guess, so a first trial corrects the gap for a second one.
    double score_of(HostRowFraction fraction) {
        std::optional<TuningTrial> trial;
        double slowness = 1;
        for (int tries = 0; tries < 2; ++tries) {
            const std::optional<LaunchConfig> config = planner_.large_n().best_with(fraction, slowness);
            trial = config ? first_look(*config) : std::nullopt;
            if (!trial) return 0;
            slowness = trial->seconds_per_launch / planner_.large_n().estimated_hash_seconds(*config);
        }
        return score(*trial);
    }

    void close_in_on_gap() {
        if (trials_.empty()) return;
        descend_to_cap();
        climb_gaps();
    }

    /// The rate peaks at the widest gap whose hashes stay under the latency cap. But one step of the gap
    /// gains less than the noise of a first look, so climb_gaps may stop short of it. This approaches from
    /// the other side. It takes a config with the leader's letter whose hashes take just too long, and
    /// narrows its gap until they are under the cap.
    void descend_to_cap() {
        const LaunchConfig leader = trials_.front().config;
        for (std::optional<LaunchConfig> last;;) {
            const auto too_slow = std::find_if(trials_.begin(), trials_.end(), [&](const TuningTrial& trial) {
                return trial.config.letter == leader.letter && trial.config.host == leader.host &&
                       trial.seconds_per_launch > planner_.options().max_hash_seconds;
            });
            if (too_slow == trials_.end() || too_slow->config == last) return;
            last = too_slow->config;
            for (const LaunchConfig& config : planner_.neighbours(*last)) {
                if (config.lookup_gap < last->lookup_gap) first_look(config);
            }
        }
    }

    /// Measures the gaps next to the leader's, until the leader no longer changes.
    void climb_gaps() {
        for (std::optional<LaunchConfig> leader; leader != trials_.front().config;) {
            leader = trials_.front().config;
            for (const LaunchConfig& config : planner_.neighbours(*leader)) first_look(config);
        }
    }

    /// Measures the leaders again for longer. A first look overrates some configs, so the winner is always a
    /// finalist.
    void measure_finalists() {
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
    double deadline_ = 0;
    std::vector<LaunchConfig> seen_;
    std::vector<TuningTrial> trials_;  ///< the best first
};

}  // namespace

std::vector<TuningTrial> search_configs(const Planner& planner, Stopwatch& stopwatch,
                                        const ConfigSearchOptions& options, const std::stop_token& stop) {
    return ConfigSearch(planner, stopwatch, options, stop).run();
}

}  // namespace ccminer
