// Stratum v1 for one connection. It has no socket and reads no clock: lines and times go in, lines come out.
#pragma once

#include <map>

#include "net/stratum/jobs.h"

namespace ccminer {

/// Its calls throw PoolError or Redirect when the connection should end.
class StratumSession {
public:
    StratumSession(const PoolContext& context, StratumMemory& memory, Instant now);
    StratumSession(const StratumSession&) = delete;
    StratumSession& operator=(const StratumSession&) = delete;
    /// Reports the shares that got no answer. Only a block is sent once more: the pool may have counted them.
    ~StratumSession();

    void receive(std::string_view line, Instant now);
    /// Posts the newest job, sends waiting shares and checks the deadlines. Returns the lines to send.
    [[nodiscard]] std::string advance(Instant now);
    /// Throws what a connection that the pool ended means at this point of the session.
    [[noreturn]] void on_hang_up(std::string_view cause);

    [[nodiscard]] bool awaits_answers() const { return !unanswered_.empty(); }

private:
    enum class Phase { subscribing, authorizing, awaiting_job, mining };
    struct SentShare {
        StratumShare entry;
        Instant time;
        std::size_t bytes;
    };

    void subscribe();
    void on_message(const json::Value& message);
    void on_request(std::string_view method, const json::Value& params, const json::Value& id);
    void on_question(std::string_view method, const json::Value& id);
    void on_reconnect(const json::Value& params);
    void on_reply(const json::Value& reply);
    [[nodiscard]] std::optional<std::int64_t> request_answered_by(const json::Value& reply) const;
    void on_subscribed(const json::Value& reply);
    void on_authorized(const json::Value& reply);
    void on_share_answered(const SentShare& sent, const json::Value& reply);
    void on_fault(const std::string& fault);

    void enter(Phase phase);
    void log_difficulty();
    void send_shares();
    [[nodiscard]] std::optional<StratumShare> next_to_send();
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

    Instant now_;
    Instant last_heard_;
    Instant phase_deadline_;
    Phase phase_ = Phase::subscribing;
    std::optional<Instant> extranonce_asked_;  ///< while that request is the last word

    std::int64_t next_share_id_;
    std::map<std::int64_t, SentShare> unanswered_;
    std::int64_t trial_id_ = 0;  ///< the latest share that tries which difficulty the pool means
    bool repeats_share_ids_ = false;
    double logged_difficulty_ = 0;
    unsigned ignored_shares_ = 0;  ///< in a row
    unsigned faults_ = 0;          ///< since the last job or answer
    std::string last_fault_;
};

}  // namespace ccminer
