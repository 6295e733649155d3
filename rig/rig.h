// The devices of a run, each with its worker, its watchdog and its sensors.
#pragma once

#include <deque>
#include <mutex>
#include <vector>

#include "rig/watchdog.h"

namespace ccminer {

/// One thread starts, supervises and stops it. Any thread may use the const members.
class Rig {
public:
    /// Asked again and again while no device can be set up for a function. True if other work may come.
    using FindOtherWork = std::function<bool(const Pow& unfit, const Error& cause)>;

    /// Throws Error if there is no device.
    Rig(std::vector<Device> devices, std::shared_ptr<Dispatcher> dispatcher, const RigSettings& settings,
        OnFault policy, FindOtherWork find_other_work = {});

    /// Runs `body`, which supervises, between the start of the threads and their end. After `stop` they get
    /// less than a second; those that do not end are abandoned.
    void run(const std::stop_token& stop, const std::function<void()>& body);

    /// Sleeps until there is news, a tick or `deadline`, then lets the watchdogs look. Returns whether it was
    /// a tick. Throws the Error that must end the run.
    bool supervise(const std::stop_token& stop, Instant deadline = Instant::max());

    [[nodiscard]] std::size_t size() const { return counters_.size(); }
    [[nodiscard]] DeviceCounters& counters(std::size_t device) const { return *counters_.at(device); }
    [[nodiscard]] double rate() const;
    /// With the devices, the times and the history filled in.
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
