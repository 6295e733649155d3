// The devices of a run, each with its worker, its watchdog and its sensors.
#pragma once

#include <deque>
#include <mutex>
#include <vector>

#include "rig/watchdog.h"

namespace ccminer {

/// One thread starts, supervises and stops the rig. Any thread may use the const members.
class Rig {
public:
    /// The rig calls this repeatedly while no device can be set up for a function. It returns true if work
    /// for another function may come, and false if the run should end.
    using FindOtherWork = std::function<bool(const Pow& unfit, const Error& cause)>;

    /// Throws Error if there is no device.
    Rig(std::vector<Device> devices, std::shared_ptr<Dispatcher> dispatcher, const RigSettings& settings,
        OnFault policy, FindOtherWork find_other_work = {});

    /// Starts the workers and sensors, runs `body`, and ends them again. `body` calls supervise() in a loop.
    /// After `stop` the threads get less than a second, and those that do not end are abandoned.
    void run(const std::stop_token& stop, const std::function<void()>& body);

    /// Sleeps until the dispatcher has news, the next periodic tick is due or `deadline` passes, and then has
    /// the watchdogs check their devices. Returns whether a tick was due. Throws the Error that must end the
    /// run.
    bool supervise(const std::stop_token& stop, Instant deadline = Instant::max());

    [[nodiscard]] std::size_t size() const { return counters_.size(); }
    [[nodiscard]] DeviceCounters& counters(std::size_t device) const { return *counters_.at(device); }
    [[nodiscard]] double rate() const;
    /// Returns a snapshot in which the devices, the times and the history of the rate are filled in.
    [[nodiscard]] Stats stats() const;

private:
    void start();
    void end(const std::stop_token& stop);
    void require_a_device() const;
    void sample_rate();

    const std::vector<Device> devices_;
    const std::shared_ptr<Dispatcher> dispatcher_;
    const RigSettings settings_;
    const OnFault policy_;
    const FindOtherWork find_other_work_;
    const Instant made_ = steady_now();
    std::vector<std::shared_ptr<DeviceCounters>> counters_;

    std::deque<Watchdog> watchdogs_;
    std::vector<std::unique_ptr<ExpendableThread>> sensor_threads_;
    std::uint64_t seen_ = 0;
    Instant next_tick_;

    mutable std::mutex history_mutex_;
    std::deque<RateSample> history_;
};

}  // namespace ccminer
