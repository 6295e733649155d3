// Moves between the pools. All decisions, and all calls to the listener, happen on the thread of run().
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
    /// The time at one pool, which may take several connections.
    struct ActivePool {
        std::size_t pool = 0;
        Instant ends = Instant::max();
        std::uint64_t answered_shares = 0;
        unsigned redirects = 0;  ///< in a row
        /// When the primary is due for its next probe. It is set only while checkups come first.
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
    /// Those of the enabled pools that are nodes.
    [[nodiscard]] std::vector<PoolContext> nodes();
    void offer(const std::shared_ptr<SavedBlock>& block, const PoolContext& node);
    void deliver(const std::shared_ptr<const PoolJob>& job);
    void on_probe_job(const std::shared_ptr<const PoolJob>& job);
    void on_probe_ended(std::size_t primary, const ConnectionEnded& event);
    void on_checkup_ended(std::size_t pool, const ConnectionEnded& event);
    void on_failure(const ConnectionEnded& event, bool had_worked_well);
    void rotate(std::string_view reason);
    void wind_up();
    void handle_last_events();

    void make_primary(std::size_t pool);
    void go(const Rotation::Step& step, const std::optional<Url>& redirect = {});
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
    /// "pool 1" or "node 1"
    [[nodiscard]] std::string label(std::size_t pool) const;
    [[nodiscard]] bool follows_offer(const PoolConnection& connection) const;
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
    std::unique_ptr<PoolConnection> connection_;
    /// Holds a probe, a checkup or null for each pool.
    std::vector<std::unique_ptr<PoolConnection>> background_;
};

}  // namespace ccminer
