#include "rig/sensor_watch.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

#include "rig/pause_switch.h"
#include "util/log.h"

namespace ccminer {
namespace {

constexpr double kUsualCoolingDegrees = 5;

std::optional<PauseLevels> temperature_levels(const RigSettings& settings, std::size_t device) {
    std::optional<PauseLevels> levels = settings.temperature;
    const std::vector<double>& limits = settings.device_temperatures;
    const double own = limits.empty() ? 0 : limits[std::min(device, limits.size() - 1)];
    if (levels && own != 0) levels->pause_above = std::min(levels->pause_above, own);
    return levels;
}

/// Rests one device by its temperature. Thread-safe.
class HeatGuard {
public:
    HeatGuard(const WorkerContext& context, const RigSettings& settings)
        : context_(context),
          longest_silence_(settings.longest_sensor_silence),
          heat_(temperature_levels(settings, context.device), kUsualCoolingDegrees) {}

    void observe(double celsius) {
        const std::lock_guard lock(mutex_);
        last_reading_ = steady_now();
        const bool was_silent = std::exchange(is_silent_, false);
        if (!heat_.observe(celsius) && !was_silent) return;
        set_resting(heat_.is_paused());
        if (heat_.is_paused()) {
            log::warning("{}: temperature too high ({:g} C), waiting for {:g} C", label(), celsius,
                         heat_.resume_at());
        } else {
            log::notice("{}: {} {:g} C, resuming", label(),
                        was_silent ? "its sensor is back at" : "cooled to", celsius);
        }
    }

    void check_for_silence() {
        const std::lock_guard lock(mutex_);
        if (steady_now() - last_reading_ < longest_silence_ || std::exchange(is_silent_, true)) return;
        set_resting(true);
        log::warning("{}: its temperature cannot be read, so it rests until it can; check nvidia-smi",
                     label());
    }

private:
    [[nodiscard]] const std::string& label() const { return context_.counters->facts().label; }

    void set_resting(bool is_resting) const {
        context_.counters->set_cooling(is_resting);
        context_.dispatcher->worker_events().notify();
    }

    const WorkerContext& context_;
    const Seconds longest_silence_;
    std::mutex mutex_;
    PauseSwitch heat_;
    Instant last_reading_ = steady_now();
    bool is_silent_ = false;
};

SensorReading read_or_nothing(const SensorReader& read, const std::string& label) {
    try {
        return read();
    } catch (const std::exception& error) {
        log::debug("{}: cannot read its sensors: {}", label, error.what());
        return {};
    }
}

void keep_reading(const SensorReader& read, const WorkerContext& context, const RigSettings& settings,
                  const std::stop_token& stop) {
    if (!read) return;  // The CPU has no sensors, and the limits are for cards.
    HeatGuard guard(context, settings);
    // A reading can hang in the driver, so another thread has to notice the silence.
    std::jthread clock;
    if (settings.temperature) {
        clock = std::jthread([&] {
            for (; !stop.stop_requested(); sleep_until(steady_now() + settings.tick, stop))
                guard.check_for_silence();
        });
    }
    while (!stop.stop_requested()) {
        SensorReading reading = read_or_nothing(read, context.counters->facts().label);
        if (stop.stop_requested()) return;
        if (reading.celsius) guard.observe(*reading.celsius);
        context.counters->record_sensors(std::move(reading));
        sleep_until(steady_now() + settings.tick, stop);
    }
}

}  // namespace

std::unique_ptr<ExpendableThread> watch_sensors(SensorReader read, WorkerContext context,
                                                const RigSettings& settings) {
    return std::make_unique<ExpendableThread>(
        [read = std::move(read), context = std::move(context), settings](const std::stop_token& stop) {
            keep_reading(read, context, settings, stop);
        });
}

}  // namespace ccminer
