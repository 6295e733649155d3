// The thread that makes one back end and drives it, until it is stopped or has its first fault.
#pragma once

#include "rig/worker_feed.h"
#include "util/error.h"
#include "util/expendable_thread.h"

namespace ccminer {

/// What ended a worker.
struct Fault {
    Error error;                  ///< its text starts with the device's label
    bool is_device_lost = false;  ///< see DeviceLost
    /// The function that the back end was being set up for, or std::nullopt if the fault came at another
    /// time.
    std::optional<Pow> while_preparing;
};

class Worker {
public:
    /// The thread starts at once.
    Worker(const Device& device, WorkerContext context);

    [[nodiscard]] const Heartbeat& heartbeat() const;
    /// Returns the fault that ended the worker, or std::nullopt while it is running. By the time there is a
    /// fault, the back end has been destroyed.
    [[nodiscard]] std::optional<Fault> fault() const;
    [[nodiscard]] ExpendableThread& thread() { return thread_; }

private:
    class WorkerState;
    std::shared_ptr<WorkerState> state_;
    ExpendableThread thread_;
};

}  // namespace ccminer
