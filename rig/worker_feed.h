// The TaskFeed of one worker. It passes the dispatcher's tasks to the back end, and counts the hashes and the
// rate.
#pragma once

#include <deque>
#include <mutex>

#include "rig/device_counters.h"
#include "rig/dispatcher.h"
#include "rig/rate_meter.h"

namespace ccminer {

/// A worker's place in the rig.
struct WorkerContext {
    std::size_t device = 0;
    std::shared_ptr<DeviceCounters> counters;
    std::shared_ptr<Dispatcher> dispatcher;
    Seconds rate_window{};
};

/// The signs of life that the watchdog looks for.
struct Heartbeat {
    std::atomic<DeviceState> activity = DeviceState::preparing;
    std::atomic<std::uint64_t> calls = 0;
    std::atomic<std::uint64_t> ended_tasks = 0;
};

/// Serves a back end for as long as it stays prepared for one function.
class WorkerFeed final : public TaskFeed {
public:
    WorkerFeed(const WorkerContext& context, Heartbeat& heartbeat, Backend& backend, const Pow& pow,
               std::stop_token stop);

    /// Lets the back end scan until the dispatcher has no more work for it.
    void serve();
    /// Returns whether the back end should be prepared again, because clean jobs now come at another pace.
    [[nodiscard]] bool wants_retuning();

    std::optional<Task> next(std::uint64_t max_nonces) override;
    bool is_wanted(const Task& task) override;
    void finish(const Task& task, std::span<const std::uint32_t> hits) override;

private:
    struct Held {
        AssignedTask assigned;
        RateMeter::Slot slot = 0;
    };

    [[nodiscard]] bool may_work() const;
    void begin_hashing();
    void give_up_unwanted();
    void forget_oldest_given_up();
    [[nodiscard]] std::optional<AssignedTask> release(const Task& task);

    const WorkerContext& context_;
    Heartbeat& heartbeat_;
    Backend& backend_;
    const Pow pow_;
    const std::stop_token stop_;

    std::mutex mutex_;
    RateMeter meter_;
    std::deque<Held> held_;
    /// Tasks that the back end has been told are no longer wanted, newest first. It may still finish them, or
    /// drop them without a word.
    std::deque<AssignedTask> given_up_;
    std::uint64_t last_tag_ = 0;
    bool hashing_ = false;
    bool dry_ = false;
    Instant last_hashed_;
};

}  // namespace ccminer
