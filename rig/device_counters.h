// One device's statistics. Its worker, its sensors, the recheck and the watchdog each write their part.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "rig/stats.h"
#include "util/instant.h"

namespace ccminer {

/// A device that has had no work for longer than this shows a rate of zero. A shorter gap only lowers its
/// mean.
constexpr Seconds kLongestGap{2};

/// Any thread may call these methods. None of them waits longer than it takes to copy the figures.
class DeviceCounters {
public:
    explicit DeviceCounters(DeviceFacts facts) : facts_(std::move(facts)) {}

    /// The worker calls this to say whether the device is waiting, preparing or hashing.
    void set_activity(DeviceState activity);
    void set_setup(const BackendSetup& setup);
    void set_rate(double rate);
    void record_task(TaskRecord task);
    /// Notes that a new job has cut the device's running tasks short.
    void record_cut();

    void record_sensors(SensorReading reading);
    void record_hit(bool confirmed);

    /// The watchdog calls this to mark the device as restarting or disabled, until end_outage().
    void begin_outage(DeviceState state, const std::string& cause);
    void end_outage();
    void set_cooling(bool cooling) { cooling_ = cooling; }

    [[nodiscard]] const DeviceFacts& facts() const { return facts_; }
    [[nodiscard]] bool is_cooling() const { return cooling_; }
    [[nodiscard]] double rate() const;
    [[nodiscard]] unsigned hardware_errors_in_a_row() const;
    [[nodiscard]] DeviceStats snapshot() const;

    void restart_mean_watts();
    [[nodiscard]] std::optional<double> mean_watts() const;

private:
    [[nodiscard]] DeviceState state() const;
    [[nodiscard]] double present_rate() const;

    const DeviceFacts facts_;
    std::atomic<bool> cooling_ = false;

    mutable std::mutex mutex_;
    DeviceStats totals_;
    std::deque<TaskRecord> recent_tasks_;
    DeviceState activity_ = DeviceState::waiting;
    std::optional<DeviceState> outage_;
    Instant last_hashed_;
    Instant last_sensed_;
    Instant first_cut_;
    unsigned errors_in_a_row_ = 0;
    double watts_sum_ = 0;
    std::uint64_t watts_readings_ = 0;
};

}  // namespace ccminer
