#include "rig/benchmark/benchmark.h"

#include <mutex>

#include "rig/benchmark/dispatcher.h"
#include "rig/reporter.h"
#include "rig/rig.h"
#include "util/format.h"

namespace ccminer {
namespace {

/// The sensors are read at each tick. A run of a few seconds needs short ticks for a fair mean of the power.
RigSettings with_short_ticks(RigSettings settings) {
    settings.tick = std::min(settings.tick, Seconds{0.25});
    return settings;
}

double per_second(std::uint64_t hashes, double seconds) {
    return seconds > 0 ? static_cast<double>(hashes) / seconds : 0;
}

}  // namespace

class Benchmark::Run final : Rechecker::Client {
public:
    Run(std::vector<Device> devices, const BenchmarkSettings& settings)
        : settings_(settings),
          dispatcher_(std::make_shared<BenchmarkDispatcher>(settings.pow, settings.workload, devices.size())),
          rig_(std::move(devices), dispatcher_, with_short_ticks(settings.rig), OnFault::end_run),
          reporter_(settings.rig.report),
          watts_(rig_.size()) {}

    BenchmarkResult run(const std::stop_token& stop) {
        dispatcher_->rechecker().start(*this, 1, Seconds{0});
        try {
            rig_.run(stop, [&] { supervise(stop); });
        } catch (...) {
            dispatcher_->rechecker().stop();
            throw;
        }
        dispatcher_->rechecker().stop();
        BenchmarkResult result = tally(stop.stop_requested());
        reporter_.report_benchmark(result.hashes_per_second);
        const std::lock_guard lock(result_mutex_);
        device_results_ = result.devices;
        return result;
    }

    [[nodiscard]] Stats stats() const {
        Stats stats = rig_.stats();
        stats.activity = Activity::benchmark;
        stats.algorithm = settings_.algorithm;
        stats.pow = settings_.pow;
        // Once the run is over, the monitors show the rates that it measured.
        const std::lock_guard lock(result_mutex_);
        for (std::size_t i = 0; i < device_results_.size(); ++i) {
            stats.devices[i].rate = device_results_[i].hashes_per_second;
        }
        return stats;
    }

private:
    void supervise(const std::stop_token& stop) {
        while (!stop.stop_requested() && !all_prepared()) rig_.supervise(stop);
        for (std::size_t i = 0; i < rig_.size(); ++i) rig_.counters(i).restart_mean_watts();
        dispatcher_->start(settings_.time_limit);
        while (!stop.stop_requested() && !all_finished()) {
            if (rig_.supervise(stop)) reporter_.report_progress(stats(), true);
        }
        for (std::size_t i = 0; i < rig_.size(); ++i) watts_[i] = rig_.counters(i).mean_watts();
        while (!stop.stop_requested() && !dispatcher_->rechecker().is_idle()) rig_.supervise(stop);
        // The last hits may have brought a device to its limit of errors, so the watchdogs look once more.
        rig_.supervise(stop, steady_now());
    }

    [[nodiscard]] bool all_prepared() const {
        const auto is_prepared = [](const DeviceStats& device) { return device.setup.has_value(); };
        return std::ranges::all_of(rig_.stats().devices, is_prepared);
    }

    [[nodiscard]] bool all_finished() const {
        if (steady_now() < dispatcher_->deadline()) return false;
        const std::vector<BenchmarkDispatcher::Progress> progress = dispatcher_->progress();
        for (std::size_t i = 0; i < progress.size(); ++i) {
            const DeviceState state = rig_.counters(i).snapshot().state;
            const bool is_done = state == DeviceState::waiting && progress[i].is_over;
            if (!is_done && state != DeviceState::cooling) return false;
        }
        return true;
    }

    [[nodiscard]] BenchmarkResult tally(bool stopped) const {
        BenchmarkResult result;
        result.stopped = stopped;
        const std::vector<BenchmarkDispatcher::Progress> progress = dispatcher_->progress();
        for (std::size_t i = 0; i < progress.size(); ++i) {
            const DeviceStats device = rig_.counters(i).snapshot();
            if (!stopped) require_confirmed_hit(device, progress[i]);
            result.devices.push_back({device.facts.label, device.facts.name,
                                      device.setup.value_or(BackendSetup{}), progress[i].hashes,
                                      per_second(progress[i].hashes, progress[i].time.count()), watts_[i]});
            result.hashes += progress[i].hashes;
            result.seconds = std::max(result.seconds, progress[i].time.count());
            result.hits_verified += device.hits;
            result.hardware_errors += device.hardware_errors;
        }
        if (result.hashes == 0) throw Interrupted();
        result.hashes_per_second = per_second(result.hashes, result.seconds);
        return result;
    }

    static void require_confirmed_hit(const DeviceStats& device,
                                      const BenchmarkDispatcher::Progress& progress) {
        if (device.hits > 0) return;
        const std::string& label = device.facts.label;
        if (progress.hashes == 0)
            throw DeviceError(formatted("{}: too hot to hash; raise --max-temp or cool it", label));
        throw DeviceError(
            formatted("{}: no confirmed hit in {} hashes, so its rate means nothing; try --self-test", label,
                      progress.hashes));
    }

    void on_checked(const Hit& hit, const std::optional<Hash256>& digest) override {
        DeviceCounters& counters = rig_.counters(hit.assigned->device);
        counters.record_hit(digest.has_value());
        if (!digest) report_hardware_error(counters.facts(), hit.nonce);
    }

    void on_all_checked() override {
        if (steady_now() >= dispatcher_->deadline()) dispatcher_->supervisor_events().notify();
    }

    const BenchmarkSettings settings_;
    const std::shared_ptr<BenchmarkDispatcher> dispatcher_;
    Rig rig_;
    Reporter reporter_;
    std::vector<std::optional<double>> watts_;

    mutable std::mutex result_mutex_;
    std::vector<BenchmarkResult::PerDevice> device_results_;  ///< empty until the run is over
};

Benchmark::Benchmark(std::vector<Device> devices, const BenchmarkSettings& settings)
    : run_(std::make_unique<Run>(std::move(devices), settings)) {}

Benchmark::~Benchmark() = default;

BenchmarkResult Benchmark::run(const std::stop_token& stop) {
    return run_->run(stop);
}

Stats Benchmark::stats() const {
    return run_->stats();
}

}  // namespace ccminer
