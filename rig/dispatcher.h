// Where the workers get their tasks. Mining, a benchmark and a search differ only in their dispatcher.
#pragma once

#include <memory>

#include "core/backend.h"
#include "core/work_source.h"
#include "util/event_count.h"

namespace ccminer {

/// The function to prepare for.
struct PowRequest {
    Pow pow;
    /// A stop is requested here when another function takes this one's place.
    std::stop_token superseded;
    /// The job's pace, with the time of one recheck taken off the longest interval.
    CleanJobPace pace{};
};

/// A task, and what it takes to check its hits and turn them into shares.
struct AssignedTask {
    /// The device's position in the rig.
    std::size_t device = 0;
    Pow pow;
    Task task;
    /// Only mining sets this and the next two.
    std::shared_ptr<const Job> job;
    Bytes extranonce2;
    /// Newer jobs have higher serial numbers.
    std::uint64_t job_serial = 0;
};

/// The workers call these methods on their own threads, and none may block. A worker that hangs keeps the
/// dispatcher alive after the run.
class Dispatcher {
public:
    virtual ~Dispatcher() = default;

    /// Returns the function that the devices should prepare for, or std::nullopt while that is not known.
    [[nodiscard]] virtual std::optional<PowRequest> pow_request() const = 0;
    /// Returns a task of 1 to `max_nonces` nonces that no other device has, or std::nullopt if there is no
    /// work at the moment.
    [[nodiscard]] virtual std::optional<AssignedTask> assign(std::size_t device, const Pow& prepared,
                                                             std::uint64_t max_nonces) = 0;
    [[nodiscard]] virtual bool is_wanted(const AssignedTask&) const { return true; }
    virtual void complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) = 0;
    /// Says that the device has been told to drop the task. It may still complete it.
    virtual void give_back(const AssignedTask&) {}

    /// Notified when pow_request() or assign() may give another answer than before.
    EventCount& worker_events() { return worker_events_; }
    /// Notified when the thread that runs the rig has something to look at.
    EventCount& supervisor_events() { return supervisor_events_; }

private:
    EventCount worker_events_;
    EventCount supervisor_events_;
};

}  // namespace ccminer
