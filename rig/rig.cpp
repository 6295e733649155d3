#include "rig/rig.h"

#include <cstdlib>

#include "rig/sensor_watch.h"

namespace ccminer {
namespace {

/// The rate is sampled so often, and an hour of samples is kept.
constexpr std::int64_t kSecondsPerSample = 5;
constexpr std::size_t kMaxSamples = 720;

/// How long the threads get to end after a signal, and how long otherwise, when there is time to free a large
/// scratchpad.
constexpr Seconds kHastyEnd{0.7};
constexpr Seconds kCalmEnd{3};

}  // namespace

Rig::Rig(std::vector<Device> devices, std::shared_ptr<Dispatcher> dispatcher, const RigSettings& settings,
         OnFault policy, FindOtherWork find_other_work)
    : devices_(std::move(devices)),
      dispatcher_(std::move(dispatcher)),
      settings_(settings),
      policy_(policy),
      find_other_work_(std::move(find_other_work)) {
    if (devices_.empty()) throw Error(ExitCode::no_device, "there is no device to hash on; name one with -d");
    for (const Device& device : devices_) counters_.push_back(std::make_shared<DeviceCounters>(device.facts));
}

void Rig::run(const std::stop_token& stop, const std::function<void()>& body) {
    try {
        start();
        body();
    } catch (...) {
        end(stop);
        throw;
    }
    end(stop);
}

bool Rig::supervise(const std::stop_token& stop, Instant deadline) {
    seen_ = dispatcher_->supervisor_events().wait(seen_, stop, std::min(deadline, next_tick_));
    if (stop.stop_requested()) return false;

    const bool is_tick = steady_now() >= next_tick_;
    for (Watchdog& watchdog : watchdogs_) watchdog.look(is_tick ? settings_.tick : Seconds{0});
    require_a_device();
    if (is_tick) {
        next_tick_ = steady_now() + settings_.tick;
        sample_rate();
    }
    return is_tick;
}

double Rig::rate() const {
    double sum = 0;
    for (const auto& counters : counters_) sum += counters->rate();
    return sum;
}

Stats Rig::stats() const {
    Stats stats;
    stats.unix_time = unix_now();
    stats.uptime_seconds = (steady_now() - made_).count();
    for (const auto& counters : counters_) stats.devices.push_back(counters->snapshot());
    const std::lock_guard lock(history_mutex_);
    stats.history.assign(history_.begin(), history_.end());
    return stats;
}

void Rig::start() {
    next_tick_ = steady_now() + settings_.tick;
    for (std::size_t i = 0; i < devices_.size(); ++i) {
        const WorkerContext context{i, counters_[i], dispatcher_, settings_.report.rate_window};
        if (devices_[i].read_sensors || settings_.temperature) {
            sensor_threads_.push_back(watch_sensors(devices_[i].read_sensors, context, settings_));
        }
        watchdogs_.emplace_back(devices_[i], context, settings_.watchdog, policy_);
    }
}

void Rig::end(const std::stop_token& stop) {
    std::vector<ExpendableThread*> workers;
    for (const Watchdog& watchdog : watchdogs_) {
        for (ExpendableThread* thread : watchdog.threads()) workers.push_back(thread);
    }
    for (ExpendableThread* thread : workers) thread->request_stop();
    for (const auto& thread : sensor_threads_) thread->request_stop();

    const Instant asked = steady_now();
    for (ExpendableThread* thread : workers) {
        if (!thread->wait_until(asked + kHastyEnd) && !stop.stop_requested())
            thread->wait_until(asked + kCalmEnd);
    }
    for (const auto& thread : sensor_threads_) thread->wait_until(asked + kHastyEnd);
    watchdogs_.clear();
    sensor_threads_.clear();
}

void Rig::require_a_device() const {
    const auto is_disabled = [](const Watchdog& watchdog) { return watchdog.disabled_by().has_value(); };
    if (!std::ranges::all_of(watchdogs_, is_disabled)) return;
    for (const Watchdog& watchdog : watchdogs_) {
        const std::optional<Pow>& unfit = watchdog.unfit_for();
        if (unfit && find_other_work_ && find_other_work_(*unfit, *watchdog.disabled_by())) return;
    }
    const auto has_worked = [](const auto& counters) { return counters->snapshot().setup.has_value(); };
    if (std::ranges::none_of(counters_, has_worked)) throw Error(*watchdogs_.front().disabled_by());
    throw Error(ExitCode::watchdog, "every device has been disabled; the lines above say why");
}

void Rig::sample_rate() {
    const RateSample sample{unix_now(), rate()};
    const std::lock_guard lock(history_mutex_);
    if (!history_.empty() && std::abs(sample.unix_time - history_.back().unix_time) < kSecondsPerSample)
        return;
    history_.push_back(sample);
    if (history_.size() > kMaxSamples) history_.pop_front();
}

}  // namespace ccminer
