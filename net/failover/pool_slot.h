// One entry of the pool list, and the thread that connects to it.
#pragma once

#include <map>
#include <thread>

#include "core/pool_control.h"
#include "net/failover/rejects.h"
#include "net/pool_client.h"

namespace ccminer {

/// status() is for any thread, the rest for the failover's.
class PoolSlot {
public:
    PoolSlot(PoolSettings settings, EventQueue& events);

    [[nodiscard]] const PoolSettings& settings() const { return settings_; }
    [[nodiscard]] PoolStatus status() const;
    [[nodiscard]] bool takes_offers() const { return takes_offers_; }
    /// How long to wait before a checkup of this pool while another is mined, or std::nullopt if it needs
    /// none.
    [[nodiscard]] std::optional<std::chrono::milliseconds> wait_before_checkup(
        const NetworkSettings& network) const;
    /// X-Stratum and the API can turn one kind of pool into another, so a slot may come to have several.
    [[nodiscard]] PoolClient& client(const Protocol& protocol);
    void leave();
    void finish();

    void set_url(const Url& url);
    void note_active(bool is_active);
    /// The pool has given a job or passed a checkup, so it is not down.
    void note_healthy();
    void note_job(const PoolJob& job);
    void note_offline();
    void note_redirect(const std::string& cause);
    void note_failure(const std::string& cause);
    void note_failed_offer() { takes_offers_ = false; }
    void note_problem(const std::string& text);
    /// Gives advice, in the log and the status, if the rejected shares call for it.
    void note_verdict(const Share& share, const Verdict& verdict);

private:
    void describe();

    PoolSettings settings_;
    EventQueue& events_;
    std::map<const Protocol*, std::unique_ptr<PoolClient>> clients_;
    RejectAdvisor advisor_;
    bool takes_offers_ = true;
    bool was_healthy_ = false;  ///< at any time
    unsigned failures_in_a_row_ = 0;

    mutable std::mutex mutex_;
    PoolStatus status_;
    std::string advice_;  ///< until a share is accepted
    Instant connected_at_;
    Seconds connected_before_{};
};

/// One connection to a pool, on its own thread, which posts ConnectionEnded unless it is ended from outside.
class PoolConnection {
public:
    /// Waits, then serves the context's URL.
    PoolConnection(PoolClient& client, PoolContext context, std::chrono::milliseconds wait);

    [[nodiscard]] const PoolContext& context() const { return context_; }
    void request_work() { client_.request_work(); }

    void note_job(Instant now);
    /// False once so many shares in a row were rejected that a new start is the best hope.
    [[nodiscard]] bool note_verdict(Verdict::Outcome outcome);
    [[nodiscard]] bool has_given_work() const { return first_job_.has_value(); }
    /// One job proves little: a broken pool may send it and hang up, over and over.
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
