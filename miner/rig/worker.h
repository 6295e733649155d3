// The thread that drives one back end, from its making to its first fault.
#pragma once

#include "miner/rig/worker_feed.h"
#include "util/error.h"
#include "util/expendable_thread.h"

namespace ccminer {

class Worker {
public:
    /// Starts at once.
    Worker(const Device& device, Post post);

    [[nodiscard]] const Pulse& pulse() const;
    /// What ended it, if anything has. The back end is gone by then. The text starts with the device's label.
    [[nodiscard]] std::optional<Error> fault() const;
    [[nodiscard]] ExpendableThread& thread() { return thread_; }

private:
    class Shift;
    std::shared_ptr<Shift> shift_;
    ExpendableThread thread_;
};

}  // namespace ccminer
