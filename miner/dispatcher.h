// What the workers search. Mining, a benchmark and a scan differ only in their dispatcher.
#pragma once

#include <memory>

#include "core/backend.h"
#include "core/work_source.h"
#include "util/bell.h"

namespace ccminer {

/// The function to prepare for.
struct Order {
    Pow pow;
    std::stop_token superseded;  ///< fires when another function takes its place
};

/// A task, and what it takes to check its hits and turn them into shares.
struct Ticket {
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
    [[nodiscard]] virtual std::optional<Order> order() const = 0;
    /// From 1 to `most_nonces` nonces that no one else searches, or nothing for now.
    [[nodiscard]] virtual std::optional<Ticket> assign(std::size_t device, const Pow& prepared,
                                                       std::uint64_t most_nonces) = 0;
    [[nodiscard]] virtual bool is_wanted(const Ticket&) const { return true; }
    virtual void complete(const Ticket& ticket, std::span<const std::uint32_t> hits) = 0;

    /// Rung when order() or assign() may give another answer than before.
    Bell& workers_bell() { return workers_bell_; }
    /// Rung when the thread that runs the rig has something to look at.
    Bell& supervisor_bell() { return supervisor_bell_; }

private:
    Bell workers_bell_;
    Bell supervisor_bell_;
};

}  // namespace ccminer
