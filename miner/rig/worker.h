// The thread that drives one back end, from its making to its first fault.
#pragma once

#include "miner/rig/worker_feed.h"
#include "util/error.h"
#include "util/expendable_thread.h"

namespace ccminer {

class Worker {
public:
    /// Starts at once.
    Worker(const Device& device, WorkerContext context);

    [[nodiscard]] const Heartbeat& heartbeat() const;
    /// What ended it, if anything has. The back end is gone by then. The text starts with the device's label.
    [[nodiscard]] std::optional<Error> fault() const;
    [[nodiscard]] ExpendableThread& thread() { return thread_; }

private:
    class WorkerState;
    std::shared_ptr<WorkerState> state_;
    ExpendableThread thread_;
};

}  // namespace ccminer
