// One entry of the list of pools, and one connection to it.
#pragma once

#include <map>
#include <thread>

#include "core/pool_control.h"
#include "net/failover/rejects.h"
#include "net/pool_client.h"

namespace ccminer {

/// Holds a pool's settings, clients and status for the whole run. Any thread may call status(). Only the
/// failover's thread may call the rest.
class PoolSlot {
public:
    PoolSlot(PoolSettings settings, EventQueue& events);

    [[nodiscard]] const PoolSettings& settings() const { return settings_; }
    [[nodiscard]] PoolStatus status() const;
    [[nodiscard]] bool follows_stratum_offers() const { return follows_stratum_offers_; }
    /// Returns how long to wait before this pool's next checkup, or std::nullopt if it needs none.
    [[nodiscard]] std::optional<std::chrono::milliseconds> wait_before_checkup(
        const NetworkSettings& network) const;
    /// Returns the pool's client for a protocol, and makes it if necessary. A slot can have a client for each
    /// protocol, because X-Stratum and the API's `seturl` can change the protocol.
    [[nodiscard]] PoolClient& client(const Protocol& protocol);
    /// These call the method of the same name in each client.
    void leave();
    void finish();

    /// Replaces the URL. The old login stays unless the URL has its own, but a node's login never passes to a
    /// pool.
    void set_url(const Url& url);
    void note_active(bool is_active);
    /// Records that the pool has given a job or passed a checkup, so it is not down.
    void note_healthy();
    /// Marks the pool as connected, and takes over the job's figures.
    void note_job(const PoolJob& job);
    void note_offline();
    /// Both record why a connection has ended. Only a failure marks the pool as down.
    void note_redirect(const std::string& cause);
    void note_failure(const std::string& cause);
    void note_failed_stratum_offer() { follows_stratum_offers_ = false; }
    /// Logs and shows a problem (see ProblemChanged). An empty text clears it.
    void note_problem(const std::string& text);
    /// Gives advice in the log and the status if many shares are rejected for low difficulty.
    void note_verdict(const Share& share, const Verdict& verdict);

private:
    void copy_settings_to_status();

    PoolSettings settings_;
    EventQueue& events_;
    std::map<const Protocol*, std::unique_ptr<PoolClient>> clients_;
    RejectAdvisor advisor_;
    bool follows_stratum_offers_ = true;
    bool was_healthy_ = false;  ///< at any time in this run
    unsigned failures_in_a_row_ = 0;

    mutable std::mutex mutex_;
    PoolStatus status_;
    std::string advice_;  ///< shown as the pool's problem until a share is accepted
    Instant connected_at_;
    Seconds connected_before_{};
};

/// Runs one connection on a thread of its own. It posts ConnectionEnded when the connection ends, unless the
/// destructor has ended it.
class PoolConnection {
public:
    /// Starts the thread, which sleeps for `wait` and then connects to the context's URL.
    PoolConnection(PoolClient& client, PoolContext context, std::chrono::milliseconds wait);

    [[nodiscard]] const PoolContext& context() const { return context_; }
    void request_work() { client_.request_work(); }

    void note_job(Instant now);
    /// Returns false once so many shares in a row were rejected that the connection should be ended.
    [[nodiscard]] bool note_verdict(Verdict::Outcome outcome);
    [[nodiscard]] bool has_given_work() const { return first_job_.has_value(); }
    /// Whether the pool has accepted a share or sent jobs for 30 s, and is not rejecting everything now. One
    /// job is not enough, because a broken pool may send one and hang up, over and over.
    [[nodiscard]] bool has_worked_well() const;

private:
    void run(std::chrono::milliseconds wait, const std::stop_token& stop) const;

    PoolClient& client_;
    PoolContext context_;
    std::optional<Instant> first_job_;
    bool has_proven_itself_ = false;
    unsigned rejects_in_a_row_ = 0;
    std::jthread thread_;
};

}  // namespace ccminer
