// Keeps one device at work: it notices faults, hangs and wrong results, and decides what follows.
#pragma once

#include <vector>

#include "rig/settings.h"
#include "rig/worker.h"

namespace ccminer {

enum class OnFault {
    recover,  ///< restart or disable the device, and let the others go on
    end_run,  ///< end the run, because its result would be false without this device
};

/// Only the supervising thread uses a watchdog.
class Watchdog {
public:
    /// Starts the device's worker.
    Watchdog(Device device, WorkerContext context, const WatchdogSettings& settings, OnFault policy);

    /// Checks the device, and restarts or disables it if necessary. Throws Error if the run must end.
    /// `watched` is the time since the last call that counts toward a hang. The caller computes it from its
    /// own ticks and not from the clock, because the clock also runs while the process is suspended.
    void look(Seconds watched);

    /// Returns why the device is disabled, or std::nullopt if it is not. The device stays disabled for the
    /// rest of the run, unless unfit_for() has a value.
    [[nodiscard]] const std::optional<Error>& disabled_by() const { return disabled_by_; }
    /// Returns the function that the device could not be set up for, if any. The device is started again when
    /// another function is asked for.
    [[nodiscard]] const std::optional<Pow>& unfit_for() const { return unfit_for_; }
    /// Returns the thread of its worker, and that of a former worker which has not ended yet.
    [[nodiscard]] std::vector<ExpendableThread*> threads() const;

private:
    /// Measures for how long a counter has not moved.
    struct Standstill {
        std::uint64_t count = 0;
        Seconds time{0};

        Seconds observe(std::uint64_t new_count, Seconds watched);
    };

    void start_worker();
    [[nodiscard]] std::optional<Error> find_wrong_results() const;
    [[nodiscard]] std::optional<Error> find_hang(Seconds watched);
    void revive_for_another_function();
    void handle_fault(const Fault& fault);
    void handle_loss(const Error& loss);
    void handle_hang(const Error& hang);
    [[nodiscard]] bool may_restart();
    void schedule_restart(const Error& cause);
    void disable(const Error& cause);
    void dismiss_worker();

    Device device_;
    WorkerContext context_;
    WatchdogSettings settings_;
    OnFault policy_;

    std::unique_ptr<Worker> worker_;
    /// A former worker that has been told to stop, and may be stuck in the driver.
    std::unique_ptr<Worker> dismissed_;
    Standstill silence_;
    Standstill no_progress_;
    /// When the worker started, or when the next one is due to start.
    Instant start_time_;
    unsigned restarts_ = 0;
    std::optional<Error> disabled_by_;
    std::optional<Pow> unfit_for_;
};

}  // namespace ccminer
