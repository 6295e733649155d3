// Chooses which pool is mined. It handles the events of all connections on the thread of run(), which makes
// every decision and every call to the listener.
//
// The "active" pool is the one that is being mined or connected to. The "primary" is the one to return to,
// and the others are backups. While the active pool gives work, each other pool can have one background
// connection:
//
// A "probe" connects to the primary, and takes over with its first job, so no time is lost in the switch.
//
// A "checkup" only finds out whether a pool could be mined, and then ends. It keeps the status that is shown
// for the pool up to date.
#pragma once

#include "net/failover/pool_slot.h"
#include "net/failover/rotation.h"
#include "net/pools.h"

namespace ccminer {

class Failover final : public Pools {
public:
    Failover(std::vector<PoolSettings> pools, NetworkSettings network);

    void run(WorkListener& listener, const std::stop_token& stop) override;
    void submit(const Share& share) override;
    void request_work() override { events_.post(WorkWanted{}); }
    void decline(const Job& job, const Error& cause) override { events_.post(PoolDeclined{job.pool, cause}); }

    [[nodiscard]] std::vector<PoolStatus> status() const override;
    bool switch_to(std::optional<std::size_t> pool) override;
    bool set_url(std::string_view url) override;

private:
    /// The state of one stay at a pool, which may take several connections.
    struct ActivePool {
        std::size_t pool = 0;
        /// When --pool-time-limit is reached.
        Instant ends = Instant::max();
        std::uint64_t answered_shares = 0;
        unsigned redirects = 0;  ///< how many have come in a row
        /// When the primary is due for its next probe. It is set only while a checkup of the primary is due
        /// before that probe.
        std::optional<Instant> next_probe{};
    };

    void handle(const JobArrived& event);
    void handle(const ShareJudged& event);
    void handle(const BlockSolved& event);
    void handle(const CheckupPassed& event);
    void handle(const ProblemChanged& event);
    void handle(const ConnectionEnded& event);
    void handle(const SwitchAsked& event);
    void handle(const UrlChanged& event);
    void handle(const WorkWanted& event);
    void handle(const PoolDeclined& event);

    void resume_saved_blocks();
    /// Returns a context for each enabled pool that is a node.
    [[nodiscard]] std::vector<PoolContext> nodes();
    void send_block(const std::shared_ptr<SavedBlock>& block, const PoolContext& node);
    void pass_to_listener(const std::shared_ptr<const PoolJob>& job);
    void on_probe_job(const std::shared_ptr<const PoolJob>& job);
    void on_probe_ended(std::size_t primary, const ConnectionEnded& event);
    void on_checkup_ended(std::size_t pool, const ConnectionEnded& event);
    void on_failure(const ConnectionEnded& event, bool had_worked_well);
    /// Moves to the next pool after a time or share limit, or ends the run if there is no other.
    void leave_at_limit(std::string_view reason);
    void shut_down();
    /// Handles the verdicts and blocks that are still queued when the run ends, and ignores the other events.
    void handle_last_events();

    void make_primary(std::size_t pool);
    /// Replaces the active connection with one to the step's pool, at the address in `redirect` if there is
    /// one.
    void connect_to(const Rotation::Step& step, const std::optional<Url>& redirect = {});
    void activate(std::size_t pool);
    void disconnect();
    void start_background_connections();
    /// Returns the probe or checkup that the pool needs next, or null if it needs neither.
    [[nodiscard]] std::unique_ptr<PoolConnection> new_background_connection(std::size_t pool);
    /// Returns the background connection that has this number, or null if there is none.
    [[nodiscard]] const PoolConnection* background_connection(std::uint64_t number) const;
    void end_background_connection(std::size_t pool);
    [[nodiscard]] std::unique_ptr<PoolConnection> new_connection(const Rotation::Step& step,
                                                                 const std::optional<Url>& url,
                                                                 bool is_checkup = false);
    /// Returns "pool 1" or "node 1", for the log.
    [[nodiscard]] std::string label(std::size_t pool) const;
    /// Returns a text such as "backup node 2".
    [[nodiscard]] std::string role_and_label(std::size_t pool) const;
    /// Whether the connection goes to the Stratum address that a getwork server offered in X-Stratum.
    [[nodiscard]] bool is_on_offered_stratum(const PoolConnection& connection) const;
    [[nodiscard]] PoolContext context_for(std::size_t pool);
    [[nodiscard]] PoolSlot& active_slot() const { return *slots_[active_.pool]; }

    NetworkSettings network_;
    EventQueue events_;
    std::vector<std::unique_ptr<PoolSlot>> slots_;
    Rotation rotation_;

    WorkListener* listener_ = nullptr;
    bool is_finished_ = false;
    ActivePool active_;
    std::uint64_t connections_made_ = 0;
    /// The active pool's connection.
    std::unique_ptr<PoolConnection> connection_;
    /// Holds a probe, a checkup or null for each pool.
    std::vector<std::unique_ptr<PoolConnection>> background_;
};

}  // namespace ccminer
