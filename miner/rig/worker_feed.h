// The TaskFeed of one worker: it passes the dispatcher's tasks to the back end and keeps the accounts.
#pragma once

#include <deque>
#include <mutex>

#include "miner/dispatcher.h"
#include "miner/rig/device_ledger.h"
#include "miner/rig/rate_meter.h"

namespace ccminer {

/// A worker's place in the rig.
struct Post {
    std::size_t device = 0;
    std::shared_ptr<DeviceLedger> ledger;
    std::shared_ptr<Dispatcher> dispatcher;
    Seconds rate_window{};
};

/// The signs of life that the watchdog looks for.
struct Pulse {
    std::atomic<DeviceState> activity = DeviceState::preparing;
    std::atomic<std::uint64_t> calls = 0;
    std::atomic<std::uint64_t> ended_tasks = 0;
};

/// Serves a back end for as long as it stays prepared for one function.
class WorkerFeed final : public TaskFeed {
public:
    WorkerFeed(const Post& post, Pulse& pulse, const Pow& pow, std::stop_token stop);

    /// Lets the back end scan until there is no more for it.
    void serve(Backend& backend);

    std::optional<Task> next(std::uint64_t most_nonces) override;
    bool is_wanted(const Task& task) override;
    void finish(const Task& task, std::span<const std::uint32_t> hits) override;

private:
    struct Held {
        Ticket ticket;
        RateMeter::Lane lane = 0;
    };

    [[nodiscard]] bool may_work() const;
    void begin_hashing();
    void give_up_unwanted();
    [[nodiscard]] std::optional<Ticket> settle(const Task& task);

    const Post& post_;
    Pulse& pulse_;
    const Pow pow_;
    const std::stop_token stop_;

    std::mutex mutex_;
    RateMeter meter_;
    std::deque<Held> held_;
    /// The back end may finish these or drop them, and does not say which.
    std::deque<Ticket> given_up_;
    std::uint64_t last_tag_ = 0;
    bool hashing_ = false;
    bool dry_ = false;
    Instant last_hashed_;
};

}  // namespace ccminer
