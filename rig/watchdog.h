// Keeps one device at work: it notices faults, hangs and wrong results, and decides what follows.
#pragma once

#include <vector>

#include "rig/settings.h"
#include "rig/worker.h"

namespace ccminer {

enum class OnFault {
    recover,  ///< restart or disable the device, and let the others go on
    end_run,  ///< a result without this device would be false
};

/// Used by the supervising thread alone.
class Watchdog {
public:
    /// Starts the device's worker.
    Watchdog(Device device, WorkerContext context, const WatchdogSettings& settings, OnFault policy);

    /// Throws the Error that must end the run. `watched` is the time that counts toward a hang: the caller's
    /// ticks and not the clock, which also runs while the process is suspended.
    void look(Seconds watched);

    /// Set while the device is out: for good, unless it is only unfit for the present function.
    [[nodiscard]] const std::optional<Error>& disabled_by() const { return disabled_by_; }
    /// The function that it could not be set up for. It gets a new start when another one is asked for.
    [[nodiscard]] const std::optional<Pow>& unfit_for() const { return unfit_for_; }
    /// Its worker's, and that of a former one which has not ended.
    [[nodiscard]] std::vector<ExpendableThread*> threads() const;

private:
    /// For how long a counter has not moved.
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
    std::unique_ptr<Worker> dismissed_;  ///< told to stop, and perhaps stuck in the driver
    Standstill silence_;
    Standstill no_progress_;
    Instant start_time_;  ///< of the worker, or of the next one
    unsigned restarts_ = 0;
    std::optional<Error> disabled_by_;
    std::optional<Pow> unfit_for_;
};

}  // namespace ccminer
