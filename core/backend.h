// A device that hashes. Mining, benchmarks, scans and autotune all go through Backend::scan.
#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/clean_job_pace.h"
#include "core/hit_condition.h"
#include "core/message.h"
#include "core/pow.h"

namespace ccminer {

struct Task {
    /// The nonce that the message holds is ignored.
    Message message;
    HitCondition condition;
    NonceRange nonces;
    /// The feed may put any number here. A back end only hands it back.
    std::uint64_t tag = 0;
    /// Allows the back end to stop early, and to finish only the start of the range. That part ends with the
    /// first hit at the latest, and may hold no hit. Such a task is urgent: the back end queues no other task
    /// behind it, and may busy-wait for it.
    bool may_stop_early = false;
};

/// Where a back end gets its tasks and leaves their results. A back end may call it from several threads at
/// once, may hold several tasks at a time, and may finish them in any order. No call may block, because a GPU
/// would fall idle meanwhile.
class TaskFeed {
public:
    virtual ~TaskFeed() = default;

    /// Returns a task of 1 to `max_nonces` nonces, or std::nullopt when there is no more work. The back end
    /// then finishes its current tasks and returns.
    virtual std::optional<Task> next(std::uint64_t max_nonces) = 0;
    /// Returns whether the task is still worth finishing. After `false` the back end may drop it. A back end
    /// asks at least once a second while a task runs, so the call also shows that the device is alive.
    virtual bool is_wanted(const Task& task) = 0;
    /// Reports that every nonce of the task was hashed. A task that stopped early comes back with fewer
    /// nonces than it had. `hits` lists all its nonces that meet its condition, in ascending order. They have
    /// not been rechecked with the reference yet.
    virtual void finish(const Task& task, std::span<const std::uint32_t> hits) = 0;
};

/// How a back end has set itself up for its present hash function.
struct BackendSetup {
    std::string launch_config;  ///< "A1056x4", or for the CPU a text such as "avx2 x 16"
    std::uint32_t lookup_gap = 1;
    std::uint64_t hashes_per_launch = 0;
    std::uint64_t memory_bytes = 0;
};

/// Only one thread at a time may use a back end. It reports a fault by throwing, and must then be replaced by
/// a new one.
class Backend {
public:
    virtual ~Backend() = default;

    /// Tunes the device for the function, allocates its memory and checks a known answer. Call it again to
    /// change the function. Throws Interrupted within a second of `stop`.
    virtual BackendSetup prepare(const Pow& pow, const std::stop_token& stop) = 0;
    /// Tells the back end how often clean jobs now come. Returns true if the back end would get more useful
    /// work done after another prepare(). The feed may call this from within its next().
    virtual bool expect_clean_jobs(CleanJobPace /*pace*/) { return false; }
    /// Hashes the feed's tasks with the prepared function, and returns when the feed has no more.
    virtual void scan(TaskFeed& feed) = 0;
    /// Returns the digests of whole headers, which all have one size, with the prepared function. Throws
    /// Interrupted within a second of `stop`.
    virtual std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& stop) = 0;
};

}  // namespace ccminer
