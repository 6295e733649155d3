// Stratum v1 for one connection. It has no socket and reads no clock: lines and times go in, lines come out.
#pragma once

#include <map>

#include "net/stratum/jobs.h"
#include "net/stratum/share_queue.h"

namespace ccminer {

/// What one connection to a pool leaves for the next.
struct StratumMemory {
    explicit StratumMemory(EventQueue& events) : shares(events) {}

    ShareQueue shares;
    ExtranonceCounters counters;
    std::string session;       ///< to resume
    std::string session_host;  ///< the only one that is told the session
    bool wants_bare_subscribe = false;
    bool skips_extranonce_subscribe = false;  ///< once: the hang-up that followed it may have been chance
};

/// Its calls throw PoolError or Redirect when the connection should end.
class StratumSession {
public:
    StratumSession(const PoolContext& context, StratumMemory& memory, NetClock::time_point now);
    StratumSession(const StratumSession&) = delete;
    StratumSession& operator=(const StratumSession&) = delete;
    /// Reports the shares that got no answer. They are never sent again: the pool may have counted them.
    ~StratumSession();

    void receive(std::string_view line, NetClock::time_point now);
    /// Posts the newest job, sends waiting shares and checks the deadlines. Returns the lines to send.
    [[nodiscard]] std::string advance(NetClock::time_point now);
    /// Throws what a connection that the pool ended means at this point of the session.
    [[noreturn]] void on_hang_up(std::string_view cause);

    [[nodiscard]] bool awaits_answers() const { return !unanswered_.empty(); }

private:
    enum class Phase { subscribing, authorizing, awaiting_job, mining };
    struct SentShare {
        Share share;
        NetClock::time_point time;
    };

    void subscribe();
    void on_message(const json::Value& message);
    void on_request(std::string_view method, const json::Value& params, const json::Value& id);
    void on_question(std::string_view method, const json::Value& id);
    void on_reconnect(const json::Value& params);
    void on_reply(const json::Value& reply);
    void on_subscribed(const json::Value& reply);
    void on_authorized(const json::Value& reply);
    void on_share_answered(const SentShare& sent, const json::Value& reply);
    void on_fault(const std::string& fault);

    void enter(Phase phase);
    void send_shares();
    void check_deadlines();
    [[nodiscard]] std::string with_last_fault(std::string_view cause) const;
    void request(std::int64_t id, std::string_view method, const json::Value& params);
    void answer(const json::Value& id, const json::Value& result, const json::Value& error = {});
    void send(const json::Value& message);

    const PoolContext& context_;
    StratumMemory& memory_;
    StratumJobs jobs_;
    std::string output_;
    LogBudget log_budget_;

    NetClock::time_point now_;
    NetClock::time_point last_heard_;
    NetClock::time_point phase_deadline_;
    Phase phase_ = Phase::subscribing;
    std::optional<NetClock::time_point> extranonce_asked_;  ///< while that request is the last word

    std::int64_t next_share_id_;
    std::map<std::int64_t, SentShare> unanswered_;
    unsigned ignored_shares_ = 0;  ///< in a row
    unsigned faults_ = 0;          ///< since the last job or answer
    std::string last_fault_;
};

}  // namespace ccminer
