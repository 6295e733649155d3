#include "gpu/tuning/tuner.h"

#include <chrono>
#include <fstream>

#include "gpu/card.h"
#include "gpu/scan/scanner.h"
#include "gpu/tuning/config_search.h"
#include "gpu/tuning/footprint.h"
#include "gpu/tuning/tuning_cache.h"
#include "util/error.h"
#include "util/instant.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

double steady_seconds() {
    return steady_now().time_since_epoch().count();
}

/// Feeds tasks that have no hits. After a warm-up, it measures the time from the end of one task to the end
/// of the last.
class TimedFeed final : public TaskFeed {
public:
    TimedFeed(double seconds, const std::stop_token& stop) : seconds_(seconds), stop_(stop) {}

    std::optional<Task> next(std::uint64_t max_nonces) override {
        if (stop_.stop_requested() || (tasks_ > 0 && last_ - first_ >= seconds_)) return std::nullopt;
        return Task{{}, {}, {0, max_nonces}};
    }

    bool is_wanted(const Task& /*task*/) override { return !stop_.stop_requested(); }

    void finish(const Task& task, std::span<const std::uint32_t> /*hits*/) override {
        last_ = steady_seconds();
        if (first_ != 0) {
            hashes_ += static_cast<double>(task.nonces.count);
            ++tasks_;
        } else if (last_ - start_ >= seconds_ / 3) {
            first_ = last_;
        }
    }

    [[nodiscard]] TuningTrial trial(const LaunchConfig& config) const {
        if (stop_.stop_requested()) throw Interrupted();
        return {config, hashes_ / (last_ - first_), (last_ - first_) / tasks_};
    }

private:
    double seconds_;
    const std::stop_token& stop_;
    double start_ = steady_seconds();
    double first_ = 0;
    double last_ = 0;
    double hashes_ = 0;
    unsigned tasks_ = 0;
};

class CardStopwatch final : public Stopwatch {
public:
    CardStopwatch(const GpuInfo& gpu, const Planner& planner, const std::stop_token& stop)
        : gpu_(gpu), planner_(planner), stop_(stop) {}

    double now() override { return steady_seconds(); }

    std::optional<TuningTrial> measure(const LaunchConfig& config, double seconds) override {
        try {
            const TuningTrial trial = run(config, seconds);
            log::debug("{}{} with {}", log_prefix(gpu_), rate_text(trial.hashes_per_second),
                       config.options());
            return trial;
        } catch (const DeviceError& error) {
            // After some faults nothing works on the card any more, and trying more configs would only hide
            // the cause.
            if (cudaDeviceSynchronize() != cudaSuccess) throw;
            log::warning("{}autotune discards {}: {}", log_prefix(gpu_), config.options(), error.what());
            last_failure_ = error.what();
            return std::nullopt;
        }
    }

    [[nodiscard]] const std::string& last_failure() const { return last_failure_; }

private:
    [[nodiscard]] TuningTrial run(const LaunchConfig& config, double seconds) {
        ScanSettings settings = scan_settings(gpu_, planner_, config);
        if (config.host.parts != 0) {
            if (!host_memory_) host_memory_.emplace(planner_.options().host_bytes);
            settings.host_memory = &*host_memory_;
        }
        prove_config(config, settings, planner_.pow(), stop_);
        Scanner scanner(config, settings);
        const auto hashes = static_cast<double>(scanner.prepare(planner_.pow(), stop_).hashes_per_launch);
        // Whole tasks are timed only if at least two fit into the measurement.
        const std::optional<double> task_seconds =
            scanner.pipeline().extrapolate_task_seconds(seconds, stop_);
        if (task_seconds && *task_seconds > seconds / 2)
            return {config, hashes / *task_seconds, *task_seconds};
        TimedFeed feed(seconds, stop_);
        scanner.scan(feed);
        return feed.trial(config);
    }

    const GpuInfo& gpu_;
    const Planner& planner_;
    const std::stop_token& stop_;
    std::optional<HostMemory> host_memory_;
    std::string last_failure_;
};

std::string driver_version() {
    int cuda = 0;
    check_cuda(cudaDriverGetVersion(&cuda), "reading the driver's version");
    std::string release;
    std::ifstream("/sys/module/nvidia/version") >> release;
    return std::string(trim(formatted("{} CUDA {}", release, cuda)));
}

TuningKey tuning_key(const GpuInfo& gpu, const Planner& planner) {
    const GpuOptions& options = planner.options();
    const Pow& pow = planner.pow();
    // The best config depends on the free memory, but a key with the exact amount would never be found again.
    // So the key has the memory that the untuned config takes, in eighths of the card. That changes only when
    // the free memory matters.
    const LaunchConfig untuned = planner.untuned();
    const std::uint64_t bytes =
        pow.is_scrypt() ? scrypt_hashes(untuned) * Footprint(pow, untuned).card_bytes : 0;
    std::string constraints = formatted(
        "l={} L={} C={} batchsize={} i={} interactive={} cap={} workers={} eighths={}", options.launch.text(),
        options.lookup_gap.value_or(0), static_cast<int>(options.texture), options.batch_size.value_or(0),
        options.hashes_per_launch.value_or(0), options.interactive.value_or(gpu.drives_display),
        options.max_hash_seconds, options.workers_on_card, 8 * bytes / gpu.memory_bytes);
    if (options.max_bytes && pow.is_scrypt()) constraints += formatted(" memory={}", *options.max_bytes);
    if (planner.may_use_host_memory()) constraints += formatted(" host={}", options.host_bytes);
    if (options.pace.mean != Seconds::zero())
        constraints += formatted(" clean={}", options.pace.mean.count());
    return {
        formatted("{}, {} multiprocessors, {}", gpu.name, gpu.multiprocessors, size_text(gpu.memory_bytes)),
        driver_version(),
        formatted("{} CUDA {}", CCMINER_KERNEL_BUILD, cuda_toolkit_version()),
        std::string(split(pow.name(), ':').front()),
        pow.n,
        constraints};
}

}  // namespace

std::optional<LaunchConfig> cached_config(const GpuInfo& gpu, const Planner& planner) {
    const auto config = TuningCache(TuningCache::default_directory()).find(tuning_key(gpu, planner));
    if (!config || planner.card().fits(*config)) return config;
    log::info("{}the stored {} no longer fits", log_prefix(gpu), config->options());
    return std::nullopt;
}

std::vector<TuningTrial> tune(const GpuInfo& gpu, const Planner& planner, bool exhaustive,
                              const std::stop_token& stop) {
    const TuningKey key = tuning_key(gpu, planner);
    log::info("{}Performing auto-tuning for {}", log_prefix(gpu), planner.pow().name());
    const CleanJobPace pace = planner.options().pace;
    if (pace.mean != Seconds::zero()) {
        log::info("{}configs are ranked by the work that they finish with a clean job every {}",
                  log_prefix(gpu), duration_text(pace.mean));
    }
    if (pace.longest != Seconds::zero()) {
        log::info("{}recent jobs were short, so a hash must end within {}", log_prefix(gpu),
                  duration_text(pace.longest));
    }
    CardStopwatch stopwatch(gpu, planner, stop);
    const double start = stopwatch.now();
    std::vector<TuningTrial> trials = search_configs(planner, stopwatch, {log_prefix(gpu), exhaustive}, stop);
    if (trials.empty())
        throw DeviceError("no launch config worked; the last said: " + stopwatch.last_failure());
    const TuningTrial& winner = trials.front();
    log::info("{}{:.2f} hash/s with configuration {} (the best of {} in {:.1f} s)", log_prefix(gpu),
              winner.hashes_per_second, winner.config.text(), trials.size(), stopwatch.now() - start);

    if (!exhaustive) TuningCache(TuningCache::default_directory()).store(key, winner);
    return trials;
}

}  // namespace ccminer
