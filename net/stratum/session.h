// The Stratum v1 protocol for one connection. It has no socket and reads no clock. The caller passes in the
// received lines and the time, and sends the lines that advance() returns.
#pragma once

#include <map>

#include "net/stratum/jobs.h"

namespace ccminer {

/// Its methods throw PoolError or Redirect when the connection should end.
class StratumSession {
public:
    StratumSession(const PoolContext& context, StratumCarryOver& carry_over, Instant now);
    StratumSession(const StratumSession&) = delete;
    StratumSession& operator=(const StratumSession&) = delete;
    /// Reports the unanswered shares as dropped. They are not sent again, because the pool may have counted
    /// them. Only a block is queued once more, for the next connection.
    ~StratumSession();

    void receive(std::string_view line, Instant now);
    /// Posts the newest job, sends waiting shares and checks the deadlines. Returns the lines to send.
    [[nodiscard]] std::string advance(Instant now);
    /// Call this when the pool has closed the connection. It throws an error with the likely cause for this
    /// phase of the session, or a Redirect to try again without mining.extranonce.subscribe.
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
    /// Answers the requests that change nothing, such as client.get_version.
    void on_question(std::string_view method, const json::Value& id);
    void on_reconnect(const json::Value& params);
    void on_reply(const json::Value& reply);
    [[nodiscard]] std::optional<std::int64_t> request_answered_by(const json::Value& reply) const;
    void on_subscribed(const json::Value& reply);
    void on_authorized(const json::Value& reply);
    void on_share_answered(const SentShare& sent, const json::Value& reply);
    /// Logs a message that is being skipped. Throws PoolError if there have been too many.
    void on_bad_message(const std::string& description);

    void enter(Phase phase);
    void log_difficulty();
    void send_shares();
    [[nodiscard]] std::optional<StratumShare> next_to_send();
    void check_deadlines();
    [[nodiscard]] std::string with_last_bad_message(std::string_view cause) const;
    void request(std::int64_t id, std::string_view method, const json::Value& params);
    void answer(const json::Value& id, const json::Value& result, const json::Value& error = {});
    void send(const json::Value& message);

    const PoolContext& context_;
    StratumCarryOver& carry_over_;
    StratumJobs jobs_;
    std::string output_;
    LogBudget log_budget_;

    Instant now_;
    Instant last_heard_;
    Instant phase_deadline_;
    Phase phase_ = Phase::subscribing;
    /// When mining.extranonce.subscribe was sent. It is cleared once the pool has answered that or a share.
    std::optional<Instant> extranonce_asked_;

    std::int64_t next_share_id_;
    std::map<std::int64_t, SentShare> unanswered_;
    /// The request id of the latest trial share (see difficulty.h). Other shares wait for its answer.
    std::int64_t trial_id_ = 0;
    /// Whether the pool has ever put a share's id in its answer.
    bool echoes_share_ids_ = false;
    double logged_difficulty_ = 0;
    unsigned ignored_shares_ = 0;  ///< how many in a row got no answer
    unsigned bad_messages_ = 0;    ///< how many have come since the last job or answer
    std::string last_bad_message_;
};

}  // namespace ccminer
