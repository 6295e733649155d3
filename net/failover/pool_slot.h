// One entry of the pool list, and the thread that connects to it.
#pragma once

#include <thread>

#include "core/pool_control.h"
#include "net/failover/rejects.h"
#include "net/node/client.h"
#include "net/stratum/client.h"

namespace ccminer {

/// Has a client for each protocol, since X-Stratum and the API can turn one kind of pool into the other.
/// status() and submit() are for any thread, the rest for the failover's.
class PoolSlot {
public:
    PoolSlot(PoolSettings settings, EventQueue& events);

    [[nodiscard]] const PoolSettings& settings() const { return settings_; }
    [[nodiscard]] PoolStatus status() const;
    void submit(const Share& share);

    void set_url(const Url& url);
    void note_active(bool is_active);
    void note_job(const PoolJob& job);
    void note_offline();
    void note_failure(const std::string& cause);

    StratumClient stratum;
    NodeClient node;
    RejectAdvisor advisor;

private:
    void describe();

    PoolSettings settings_;
    mutable std::mutex mutex_;
    PoolStatus status_;
    NetClock::time_point connected_at_;
    NetClock::duration connected_before_{};
};

/// One connection to a pool, on its own thread, which posts ConnectionEnded unless it is ended from outside.
class PoolConnection {
public:
    /// Waits, then serves the context's URL.
    PoolConnection(PoolSlot& slot, PoolContext context, std::chrono::milliseconds wait);

    [[nodiscard]] const PoolContext& context() const { return context_; }

    void note_job(NetClock::time_point now);
    /// False once so many shares in a row were rejected that a new start is the best hope.
    [[nodiscard]] bool note_verdict(Verdict::Outcome outcome);
    [[nodiscard]] bool has_given_work() const { return first_job_.has_value(); }
    /// One job proves little: a broken pool may send it and hang up, over and over.
    [[nodiscard]] bool has_worked_well() const;

private:
    void run(PoolSlot& slot, std::chrono::milliseconds wait, const std::stop_token& stop) const;

    PoolContext context_;
    std::optional<NetClock::time_point> first_job_;
    bool has_proven_itself_ = false;
    unsigned rejects_in_a_row_ = 0;
    std::jthread thread_;
};

}  // namespace ccminer
