#include "rig/sensor_watch.h"

#include <utility>

#include "rig/pause_switch.h"
#include "util/log.h"

namespace ccminer {
namespace {

constexpr double kUsualCoolingDegrees = 5;

class SensorWatch {
public:
    SensorWatch(SensorReader read, WorkerContext context, const RigSettings& settings)
        : read_(std::move(read)),
          context_(std::move(context)),
          interval_(settings.tick),
          heat_(settings.temperature, kUsualCoolingDegrees),
          warn_without_temperature_(settings.temperature.has_value()) {}

    void operator()(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            SensorReading reading = read();
            if (stop.stop_requested()) return;
            apply_limit(reading.celsius);
            context_.counters->record_sensors(std::move(reading));
            sleep_until(steady_now() + interval_, stop);
        }
    }

private:
    [[nodiscard]] const std::string& label() const { return context_.counters->facts().label; }

    [[nodiscard]] SensorReading read() const {
        try {
            return read_ ? read_() : SensorReading{};
        } catch (const std::exception& error) {
            log::debug("{}: cannot read its sensors: {}", label(), error.what());
            return {};
        }
    }

    /// A device whose sensor falls silent stays as it is: one that was too hot is not trusted to have cooled.
    void apply_limit(std::optional<double> celsius) {
        if (!celsius) {
            if (std::exchange(warn_without_temperature_, false)) {
                log::warning("{}: its temperature cannot be read, so --max-temp cannot protect it", label());
            }
            return;
        }
        if (!heat_.observe(*celsius)) return;
        context_.counters->set_cooling(heat_.is_paused());
        context_.dispatcher->worker_events().notify();
        if (heat_.is_paused()) {
            log::warning("{}: temperature too high ({:g} C), waiting for {:g} C", label(), *celsius,
                         heat_.resume_at());
        } else {
            log::notice("{}: cooled to {:g} C, resuming", label(), *celsius);
        }
    }

    SensorReader read_;
    WorkerContext context_;
    Seconds interval_;
    PauseSwitch heat_;
    bool warn_without_temperature_;
};

}  // namespace

std::unique_ptr<ExpendableThread> watch_sensors(SensorReader read, WorkerContext context,
                                                const RigSettings& settings) {
    return std::make_unique<ExpendableThread>(SensorWatch(std::move(read), std::move(context), settings));
}

}  // namespace ccminer
