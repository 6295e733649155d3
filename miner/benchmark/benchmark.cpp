#include "miner/benchmark/benchmark.h"

#include "miner/benchmark/benchmark_course.h"
#include "miner/reporter.h"
#include "miner/rig/rig.h"
#include "util/format.h"

namespace ccminer {
namespace {

/// Often enough for a fair mean of the power over a run of a few seconds.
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
          course_(std::make_shared<BenchmarkCourse>(settings.pow, settings.header, devices.size())),
          rig_(std::move(devices), course_, with_short_ticks(settings.rig), OnFault::end_run),
          reporter_(settings.rig.report),
          watts_(rig_.size()) {}

    BenchmarkResult run(const std::stop_token& stop) {
        course_->rechecker().start(*this, 1, Seconds{0});
        try {
            rig_.run(stop, [&] { supervise(stop); });
        } catch (...) {
            course_->rechecker().stop();
            throw;
        }
        course_->rechecker().stop();
        BenchmarkResult result = tally(stop.stop_requested());
        reporter_.report_benchmark(result.hashes_per_second);
        return result;
    }

    [[nodiscard]] Stats stats() const {
        Stats stats = rig_.stats();
        stats.algorithm = settings_.algorithm;
        stats.pow = settings_.pow;
        stats.has_work = true;
        return stats;
    }

private:
    void supervise(const std::stop_token& stop) {
        while (!stop.stop_requested() && !all_prepared()) rig_.supervise(stop);
        for (std::size_t i = 0; i < rig_.size(); ++i) rig_.ledger(i).restart_mean_watts();
        course_->start(settings_.time_limit);
        while (!stop.stop_requested() && !all_finished()) {
            if (rig_.supervise(stop)) reporter_.report_progress(stats(), true);
        }
        for (std::size_t i = 0; i < rig_.size(); ++i) watts_[i] = rig_.ledger(i).mean_watts();
        while (!stop.stop_requested() && !course_->rechecker().is_idle()) rig_.supervise(stop);
        rig_.supervise(stop, steady_now());  // The last hits may have completed a run of errors.
    }

    [[nodiscard]] bool all_prepared() const {
        const auto is_prepared = [](const DeviceStats& device) { return device.setup.has_value(); };
        return std::ranges::all_of(rig_.stats().devices, is_prepared);
    }

    [[nodiscard]] bool all_finished() const {
        if (steady_now() < course_->deadline()) return false;
        const std::vector<BenchmarkCourse::Lap> laps = course_->laps();
        for (std::size_t i = 0; i < laps.size(); ++i) {
            const DeviceState state = rig_.ledger(i).snapshot().state;
            const bool is_done = state == DeviceState::waiting && laps[i].is_over;
            if (!is_done && state != DeviceState::cooling) return false;
        }
        return true;
    }

    [[nodiscard]] BenchmarkResult tally(bool stopped) const {
        BenchmarkResult result;
        result.stopped = stopped;
        const std::vector<BenchmarkCourse::Lap> laps = course_->laps();
        for (std::size_t i = 0; i < laps.size(); ++i) {
            const DeviceStats device = rig_.ledger(i).snapshot();
            if (!stopped) require_proof(device, laps[i]);
            result.devices.push_back({device.facts.label, device.facts.name,
                                      device.setup.value_or(BackendSetup{}), laps[i].hashes,
                                      per_second(laps[i].hashes, laps[i].time.count()), watts_[i]});
            result.hashes += laps[i].hashes;
            result.seconds = std::max(result.seconds, laps[i].time.count());
            result.hits_verified += device.hits;
            result.hardware_errors += device.hardware_errors;
        }
        if (result.hashes == 0) throw Interrupted();
        result.hashes_per_second = per_second(result.hashes, result.seconds);
        return result;
    }

    static void require_proof(const DeviceStats& device, const BenchmarkCourse::Lap& lap) {
        if (device.hits > 0) return;
        const std::string& label = device.facts.label;
        if (lap.hashes == 0)
            throw DeviceError(formatted("{}: too hot to hash; raise --max-temp or cool it", label));
        throw DeviceError(
            formatted("{}: no confirmed hit in {} hashes, so its rate means nothing; try --self-test", label,
                      lap.hashes));
    }

    void on_checked(const Hit& hit, const std::optional<Hash256>& digest) override {
        DeviceLedger& ledger = rig_.ledger(hit.ticket->device);
        ledger.record_hit(digest.has_value());
        if (!digest) report_hardware_error(ledger.facts(), hit.nonce);
    }

    void on_all_checked() override {
        if (steady_now() >= course_->deadline()) course_->supervisor_bell().ring();
    }

    const BenchmarkSettings settings_;
    const std::shared_ptr<BenchmarkCourse> course_;
    Rig rig_;
    Reporter reporter_;
    std::vector<std::optional<double>> watts_;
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
