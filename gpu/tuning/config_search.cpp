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
/// The host's memory is pinned only for a gain that is clearly more than noise.
constexpr double kHostMemoryHandicap = 1.02;
constexpr std::uint32_t kHostShareStep = HostShare::kWhole / 16;

/// No first look starts after this, which leaves time for the finalists.
double search_seconds(const Pow& pow) {
    return pow.n <= 2048 ? 4 : pow.n <= 32768 ? 15 : 35;
}

class Search {
public:
    Search(const Planner& planner, Stopwatch& stopwatch, const ConfigSearchOptions& options,
           const std::stop_token& stop)
        : planner_(planner), stopwatch_(stopwatch), options_(options), stop_(stop) {}

    std::vector<TuningTrial> run() {
        // The driver compiles a kernel's PTX when the kernel is first asked about or run, which can take
        // minutes. So the clock starts after that.
        std::vector<LaunchConfig> computed;
        for (const char letter : planner_.letters()) {
            const std::optional<LaunchConfig> config = planner_.computed(letter);
            if (config && !planner_.is_settled()) computed.push_back(*config);
        }
        const bool may_use_host_memory = planner_.may_use_host_memory();
        look_at(planner_.untuned());

        start_clock();
        for (const LaunchConfig& config : computed) look_at(config);
        for (const char letter : promising_letters()) {
            for (const LaunchConfig& config : planner_.alternatives(letter, options_.exhaustive))
                look_at(config);
        }
        close_in_on_gap();
        // The host's memory takes no time from the search without it, whose best it has to beat.
        if (may_use_host_memory) {
            start_clock();
            search_host_memory();
            close_in_on_gap();
        }
        run_final();
        return trials_;
    }

private:
    void start_clock() { deadline_ = stopwatch_.now() + search_seconds(planner_.pow()); }

    [[nodiscard]] double worth(const TuningTrial& trial) const {
        return planner_.useful_rate(trial) / (trial.config.host.parts != 0 ? kHostMemoryHandicap : 1);
    }

    [[nodiscard]] bool ranks_before(const TuningTrial& a, const TuningTrial& b) const {
        const double cap = planner_.options().max_hash_seconds;
        if (a.seconds_per_launch > cap || b.seconds_per_launch > cap)
            return a.seconds_per_launch < b.seconds_per_launch;
        return worth(a) > worth(b);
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

    /// Measures a config briefly, unless that was done before. Nothing if it failed, or the time is up.
    std::optional<TuningTrial> look_at(const LaunchConfig& config) {
        const bool is_late = !options_.exhaustive && !trials_.empty() && stopwatch_.now() > deadline_;
        if (!is_late && std::ranges::count(seen_, config) == 0) {
            seen_.push_back(config);
            if (const auto trial = measure(config, kFirstLookSeconds)) trials_.push_back(*trial);
            rank(trials_);
        }
        const auto trial = std::ranges::find(trials_, config, &TuningTrial::config);
        return trial == trials_.end() ? std::nullopt : std::optional(*trial);
    }

    /// The best first, so that the deadline cuts off the least likely.
    [[nodiscard]] std::vector<char> promising_letters() const {
        if (options_.exhaustive || trials_.empty()) return planner_.letters();
        std::vector<char> letters;
        for (const TuningTrial& trial : trials_) {
            if (worth(trial) >= kPromisingShare * worth(trials_.front())) {
                letters.push_back(trial.config.letter);
            }
        }
        return letters;
    }

    /// Raises the host's share until the bus is the limit and the rate falls. Then does the same with less
    /// memory, until that is clearly slower: fewer pages take the bus fewer address translations.
    void search_host_memory() {
        HostShare peak{kHostShareStep, planner_.options().host_bytes};
        for (double best = 0;; peak.bytes = peak.bytes / 4 * 3) {
            double best_of_size = 0;
            for (HostShare share = peak; share.parts < HostShare::kWhole; share.parts += kHostShareStep) {
                const double found = worth_of(share);
                if (found * kFirstLookError <= best_of_size) break;
                if (found > best_of_size) peak = share;
                best_of_size = std::max(best_of_size, found);
            }
            if (best_of_size * kFirstLookError <= best) return;
            best = std::max(best, best_of_size);
        }
    }

    /// How long a row takes to cross the bus is only guessed, so the first trial corrects the gap for a
    /// second.
    double worth_of(HostShare share) {
        std::optional<TuningTrial> trial;
        double slowness = 1;
        for (int tries = 0; tries < 2; ++tries) {
            const std::optional<LaunchConfig> config = planner_.with_host_share(share, slowness);
            trial = config ? look_at(*config) : std::nullopt;
            if (!trial) return 0;
            slowness = trial->seconds_per_launch / planner_.estimated_hash_seconds(*config);
        }
        return worth(*trial);
    }

    void close_in_on_gap() {
        if (trials_.empty()) return;
        descend_to_cap();
        climb_gaps();
    }

    /// The rate peaks at the widest gap under the cap, but one step of the gap gains less than the noise of a
    /// first look, so a climb may stop short. This comes from the other side: it takes the leader's kind of
    /// config that is just too slow, and narrows its gap until it is on time.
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
                if (config.lookup_gap < last->lookup_gap) look_at(config);
            }
        }
    }

    void climb_gaps() {
        for (std::optional<LaunchConfig> leader; leader != trials_.front().config;) {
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
    double deadline_ = 0;
    std::vector<LaunchConfig> seen_;
    std::vector<TuningTrial> trials_;  ///< ranked
};

}  // namespace

std::vector<TuningTrial> search_configs(const Planner& planner, Stopwatch& stopwatch,
                                        const ConfigSearchOptions& options, const std::stop_token& stop) {
    return Search(planner, stopwatch, options, stop).run();
}

}  // namespace ccminer
