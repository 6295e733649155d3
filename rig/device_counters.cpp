#include "rig/device_counters.h"

namespace ccminer {
namespace {

constexpr std::size_t kRecentTasks = 50;
/// When the sensors stop answering, their last reading is not shown for ever.
constexpr Seconds kReadingLife{60};

}  // namespace

void DeviceCounters::set_activity(DeviceState activity) {
    const std::lock_guard lock(mutex_);
    if (activity_ == DeviceState::hashing) last_hashed_ = steady_now();
    activity_ = activity;
}

void DeviceCounters::set_setup(const BackendSetup& setup) {
    const std::lock_guard lock(mutex_);
    totals_.setup = setup;
    totals_.cuts_in_a_row = 0;
}

void DeviceCounters::set_rate(double rate) {
    const std::lock_guard lock(mutex_);
    totals_.rate = rate;
}

void DeviceCounters::record_task(TaskRecord task) {
    const std::lock_guard lock(mutex_);
    totals_.hashes += task.nonces.count;
    totals_.rate = task.rate;
    totals_.cuts_in_a_row = 0;
    task.serial = recent_tasks_.empty() ? 1 : recent_tasks_.front().serial + 1;
    recent_tasks_.push_front(std::move(task));
    if (recent_tasks_.size() > kRecentTasks) recent_tasks_.pop_back();
}

void DeviceCounters::record_cut() {
    const std::lock_guard lock(mutex_);
    if (totals_.cuts_in_a_row++ == 0) first_cut_ = steady_now();
}

void DeviceCounters::record_sensors(SensorReading reading) {
    const std::lock_guard lock(mutex_);
    if (reading.watts) {
        watts_sum_ += *reading.watts;
        ++watts_readings_;
    }
    totals_.sensors = std::move(reading);
    last_sensed_ = steady_now();
}

void DeviceCounters::record_hit(bool confirmed) {
    const std::lock_guard lock(mutex_);
    ++(confirmed ? totals_.hits : totals_.hardware_errors);
    errors_in_a_row_ = confirmed ? 0 : errors_in_a_row_ + 1;
}

void DeviceCounters::begin_outage(DeviceState state, const std::string& cause) {
    const std::lock_guard lock(mutex_);
    outage_ = state;
    totals_.last_error = cause;
    totals_.rate = 0;
    ++totals_.faults;
}

void DeviceCounters::end_outage() {
    const std::lock_guard lock(mutex_);
    outage_.reset();
    activity_ = DeviceState::waiting;
}

double DeviceCounters::rate() const {
    const std::lock_guard lock(mutex_);
    return present_rate();
}

unsigned DeviceCounters::hardware_errors_in_a_row() const {
    const std::lock_guard lock(mutex_);
    return errors_in_a_row_;
}

DeviceStats DeviceCounters::snapshot() const {
    const std::lock_guard lock(mutex_);
    DeviceStats stats = totals_;
    stats.facts = facts_;
    stats.state = state();
    stats.rate = present_rate();
    stats.recent_tasks.assign(recent_tasks_.begin(), recent_tasks_.end());
    if (stats.cuts_in_a_row != 0) stats.since_first_cut = steady_now() - first_cut_;
    if (steady_now() - last_sensed_ > kReadingLife) stats.sensors = {};
    return stats;
}

void DeviceCounters::restart_mean_watts() {
    const std::lock_guard lock(mutex_);
    watts_sum_ = 0;
    watts_readings_ = 0;
}

std::optional<double> DeviceCounters::mean_watts() const {
    const std::lock_guard lock(mutex_);
    if (watts_readings_ == 0) return std::nullopt;
    return watts_sum_ / static_cast<double>(watts_readings_);
}

DeviceState DeviceCounters::state() const {
    if (outage_) return *outage_;
    return cooling_ && activity_ == DeviceState::waiting ? DeviceState::cooling : activity_;
}

double DeviceCounters::present_rate() const {
    const bool in_short_gap = state() == DeviceState::waiting && steady_now() - last_hashed_ < kLongestGap;
    return state() == DeviceState::hashing || in_short_gap ? totals_.rate : 0;
}

}  // namespace ccminer
