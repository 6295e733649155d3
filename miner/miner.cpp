#include "miner/miner.h"

#include <set>
#include <utility>

#include "miner/health.h"
#include "miner/network_limits.h"
#include "miner/scoreboard.h"
#include "rig/reporter.h"
#include "rig/rig.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::size_t kMaxRecheckThreads = 4;
/// The fraction of each recheck thread's time that the expected hits may take. The rest absorbs bursts.
constexpr double kRecheckLoad = 0.5;
/// At the time limit, shares that are on their way get this long for their answers.
constexpr Seconds kLastAnswers{2};

/// Whether every device is waiting for work or is disabled, although no limit has paused them.
bool is_idle(const Stats& stats) {
    return stats.pause_reason.empty() && std::ranges::all_of(stats.devices, [](const DeviceStats& device) {
               return device.rate == 0 &&
                      (device.state == DeviceState::waiting || device.state == DeviceState::disabled);
           });
}

}  // namespace

class Miner::Run final : WorkListener, Rechecker::Client {
public:
    Run(std::vector<Device> devices, WorkSource& source, PoolControl* pools, const MinerSettings& settings)
        : source_(source),
          pools_(pools),
          settings_(settings),
          rig_(std::move(devices), dispatcher_, settings.rig, OnFault::recover,
               [this](const Pow& unfit, const Error& cause) { return leave_pool(unfit, cause); }),
          recheck_threads_(static_cast<unsigned>(std::min(rig_.size(), kMaxRecheckThreads))),
          limits_(settings, *dispatcher_),
          reporter_(settings.rig.report) {}

    void run(const std::stop_token& stop) {
        std::jthread network;
        std::exception_ptr failure;
        try {
            dispatcher_->rechecker().start(*this, recheck_threads_,
                                           Seconds{0.5 / settings_.max_shares_per_second});
            network = std::jthread([this](const std::stop_token& own_stop) { serve_source(own_stop); });
            rig_.run(stop, [&] {
                supervise(stop);
                network.request_stop();
            });
        } catch (...) {
            failure = std::current_exception();
        }
        dispatcher_->close();
        dispatcher_->rechecker().stop();
        network = {};
        report_summary(stats());
        if (failure) std::rethrow_exception(failure);
        if (source_failure_) std::rethrow_exception(source_failure_);
    }

    [[nodiscard]] Stats stats() const {
        Stats stats = rig_.stats();
        scoreboard_.fill(stats, pool_statuses());
        stats.has_work = dispatcher_->job() != nullptr;
        stats.pause_reason = limits_.pause_reason();
        stats.idle_time = idle_time_;
        return stats;
    }

private:
    [[nodiscard]] std::vector<PoolStatus> pool_statuses() const {
        return pools_ != nullptr ? pools_->status() : std::vector<PoolStatus>{};
    }

    void serve_source(const std::stop_token& stop) {
        try {
            source_.run(*this, stop);
        } catch (...) {
            source_failure_ = std::current_exception();
        }
        source_ended_ = true;
        dispatcher_->supervisor_events().notify();
    }

    void supervise(const std::stop_token& stop) {
        clock_start_ = steady_now();
        while (!stop.stop_requested() && !source_ended_) {
            if (reached_share_limit()) {
                log::notice("{} limit of {} reached", is_solo_ ? "Block" : "Share",
                            scoreboard_.totals().answered());
                return;
            }
            if (steady_now() >= deadline()) {
                wind_down(stop);
                return;
            }
            const bool is_tick = rig_.supervise(stop, deadline());
            if (dispatcher_->take_work_request()) source_.request_work();
            if (!has_hashed_) hold_clock_while_tuning();
            if (is_tick) tick();
        }
    }

    [[nodiscard]] bool reached_share_limit() const {
        return settings_.share_limit && scoreboard_.totals().answered() >= *settings_.share_limit;
    }

    [[nodiscard]] Instant deadline() const {
        return settings_.time_limit ? clock_start_ + *settings_.time_limit : Instant::max();
    }

    /// Restarts the time limit's clock while a device is being tuned, and once more when hashing begins. The
    /// clock keeps running while there is no work, so the limit also ends a run that never gets to mine.
    void hold_clock_while_tuning() {
        for (const DeviceStats& device : rig_.stats().devices) {
            has_hashed_ = has_hashed_ || device.state == DeviceState::hashing || device.hashes > 0;
            if (has_hashed_ || device.state == DeviceState::preparing) clock_start_ = steady_now();
        }
    }

    /// Stops the devices at the time limit, and waits briefly for the last rechecks and verdicts.
    void wind_down(const std::stop_token& stop) {
        winding_down_ = true;
        dispatcher_->close();
        const Instant end = steady_now() + kLastAnswers;
        while (!stop.stop_requested() && !source_ended_ && steady_now() < end &&
               (!dispatcher_->rechecker().is_idle() || scoreboard_.awaits_verdicts())) {
            rig_.supervise(stop, end);
        }
        log::notice("Time limit of {:g} s reached{}", (deadline() - clock_start_).count(),
                    has_hashed_ ? "" : " before any work was done");
    }

    void tick() {
        const Stats now = stats();
        if (const PoolStats* pool = now.pool(); pool != nullptr && now.has_work) {
            limits_.observe_rate(pool->status.network_rate);
        }
        if (!now.pause_reason.empty()) scoreboard_.record_waiting(settings_.rig.tick);
        if (const std::shared_ptr<const Job> job = dispatcher_->job()) {
            record_progress(now, std::max(job->target.expected_hashes(), limit_hit_rate(*job, now.rate())));
        }
        idle_time_ = is_idle(now) ? idle_time_.load() + settings_.rig.tick : Seconds{0};
        reporter_.report_expected_times(now);
        reporter_.report_progress(now, false);
        health_log_.observe(now);
    }

    void record_progress(const Stats& now, double hashes_per_share) {
        const std::uint64_t new_hashes = now.hashes() - std::exchange(recorded_hashes_, now.hashes());
        if (now.rate() == 0) return;
        scoreboard_.record_mining(settings_.rig.tick, static_cast<double>(new_hashes) / hashes_per_share);
    }

    /// The rig calls this when no device can be set up for `unfit`. It gives up the pool that needs that
    /// function, and returns true. If all pools have the same algorithm it returns false, and the rig's error
    /// ends the run.
    bool leave_pool(const Pow& unfit, const Error& cause) {
        std::set<std::string> algorithms;
        for (const PoolStatus& pool : pool_statuses()) algorithms.insert(pool.algorithm);
        if (algorithms.size() < 2) return false;
        const std::shared_ptr<const Job> job = dispatcher_->job();
        if (job && job->pow == unfit && declined_pools_.insert(job->pool).second)
            source_.decline(*job, cause);
        return true;
    }

    /// Limits the hits per second to what the CPU can recheck and a pool will take. Returns the least number
    /// of hashes that a hit then takes on average.
    double limit_hit_rate(const Job& job, double rate) {
        const double can_check =
            kRecheckLoad * recheck_threads_ / dispatcher_->rechecker().cost(job.pow).count();
        const double max_hits = std::min(settings_.max_shares_per_second, can_check);
        dispatcher_->set_min_hashes_per_hit(rate / max_hits);
        const double hits = rate / job.target.expected_hashes();
        if (hits > max_hits && !job.is_solo() && !std::exchange(warned_of_low_difficulty_, true)) {
            log::warning(
                "Difficulty {} gives {:.3g} shares a second, so only the best {:.3g} are sent; ask the "
                "pool for a higher one",
                difficulty_text(job.difficulty), hits, max_hits);
        }
        return rate / max_hits;
    }

    void on_job(std::shared_ptr<const Job> job) override {
        is_solo_ = job->is_solo();
        scoreboard_.record_job(*job);
        limits_.observe_difficulty(job->network_target.difficulty());
        dispatcher_->set_job(job);
        reporter_.report_job(*job);
    }

    void on_work_lost(std::size_t pool) override { dispatcher_->withdraw(pool); }

    void on_verdict(const Share& share, const Verdict& verdict) override {
        reporter_.report_verdict(share, verdict, scoreboard_.record_verdict(share, verdict), rig_.rate());
        if (winding_down_ || reached_share_limit()) dispatcher_->supervisor_events().notify();
    }

    bool is_worth_checking(const Hit& hit) override {
        const unsigned errors = rig_.counters(hit.assigned->device).hardware_errors_in_a_row();
        return errors < settings_.rig.watchdog.max_hardware_errors && hit.assigned->job->takes_blocks();
    }

    void on_checked(const Hit& hit, const std::optional<Hash256>& digest) override {
        const AssignedTask& assigned = *hit.assigned;
        DeviceCounters& counters = rig_.counters(assigned.device);
        counters.record_hit(digest.has_value());
        if (!digest) {
            dispatcher_->supervisor_events().notify();
            report_hardware_error(counters.facts(), hit.nonce);
            return;
        }
        const Share share{assigned.job, {hit.message().header(), assigned.extranonce2}, *digest};
        if (!scoreboard_.admit(share, assigned.device, settings_.share_limit)) return;
        if (assigned.job->takes_blocks()) return source_.submit(share);
        on_verdict(share, {Verdict::Outcome::dropped, "its job has been replaced"});
    }

    void on_all_checked() override {
        if (winding_down_) dispatcher_->supervisor_events().notify();
    }

    WorkSource& source_;
    PoolControl* const pools_;
    const MinerSettings settings_;
    const std::shared_ptr<MiningDispatcher> dispatcher_ = std::make_shared<MiningDispatcher>();
    Rig rig_;
    const unsigned recheck_threads_;
    NetworkLimits limits_;
    Scoreboard scoreboard_;
    Reporter reporter_;

    std::atomic<bool> is_solo_ = false;  ///< whether the latest job is a solo job
    std::atomic<bool> winding_down_ = false;
    std::atomic<bool> source_ended_ = false;
    std::atomic<Seconds> idle_time_{};
    std::exception_ptr source_failure_;  ///< read only after the network thread has been joined

    // Only the supervising thread uses these.
    HealthLog health_log_;
    std::set<std::size_t> declined_pools_;
    std::uint64_t recorded_hashes_ = 0;
    Instant clock_start_;
    bool has_hashed_ = false;
    bool warned_of_low_difficulty_ = false;
};

Miner::Miner(std::vector<Device> devices, WorkSource& source, PoolControl* pools,
             const MinerSettings& settings)
    : run_(std::make_unique<Run>(std::move(devices), source, pools, settings)) {}

Miner::~Miner() = default;

void Miner::run(const std::stop_token& stop) {
    run_->run(stop);
}

Stats Miner::stats() const {
    return run_->stats();
}

}  // namespace ccminer
