// The thread that drives one back end, from its making to its first fault.
#pragma once

#include "rig/worker_feed.h"
#include "util/error.h"
#include "util/expendable_thread.h"

namespace ccminer {

/// What ended a worker.
struct Fault {
    Error error;                  ///< its text starts with the device's label
    bool is_device_lost = false;  ///< see DeviceLost
    std::optional<Pow> while_preparing;
};

class Worker {
public:
    /// Starts at once.
    Worker(const Device& device, WorkerContext context);

    [[nodiscard]] const Heartbeat& heartbeat() const;
    /// Nothing while it lives. The back end is gone by then.
    [[nodiscard]] std::optional<Fault> fault() const;
    [[nodiscard]] ExpendableThread& thread() { return thread_; }

private:
    class WorkerState;
    std::shared_ptr<WorkerState> state_;
    ExpendableThread thread_;
};

}  // namespace ccminer
