// What the workers search. Mining, a benchmark and a scan differ only in their dispatcher.
#pragma once

#include <memory>

#include "core/backend.h"
#include "core/work_source.h"
#include "util/event_count.h"

namespace ccminer {

/// The function to prepare for.
struct PowRequest {
    Pow pow;
    std::stop_token superseded;  ///< fires when another function takes its place
    CleanJobPace pace{};         ///< as in Job, less the time of a recheck in the longest interval
};

/// A task, and what it takes to check its hits and turn them into shares.
struct AssignedTask {
    std::size_t device = 0;  ///< the position in the rig
    Pow pow;
    Task task;
    std::shared_ptr<const Job> job;  ///< only in mining, as are the next two
    Bytes extranonce2;
    std::uint64_t job_serial = 0;  ///< newer jobs have higher ones
};

/// A node's job: each of its hits is a block.
[[nodiscard]] inline bool is_solo(const Job& job) {
    return job.target == job.network_target;
}

/// Called on the workers' threads; no call may block. A hung worker keeps it alive after the run.
class Dispatcher {
public:
    virtual ~Dispatcher() = default;

    /// Nothing until the function is known.
    [[nodiscard]] virtual std::optional<PowRequest> pow_request() const = 0;
    /// From 1 to `max_nonces` nonces that no one else searches, or nothing for now.
    [[nodiscard]] virtual std::optional<AssignedTask> assign(std::size_t device, const Pow& prepared,
                                                             std::uint64_t max_nonces) = 0;
    [[nodiscard]] virtual bool is_wanted(const AssignedTask&) const { return true; }
    virtual void complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) = 0;
    /// The device has been told to drop the task, though it may yet complete it.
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
