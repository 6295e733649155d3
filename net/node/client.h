// Mining on a node or getwork server: when to fetch work, and which solutions are worth sending.
#pragma once

#include <atomic>

#include "net/node/long_poll.h"
#include "net/node/protocol.h"
#include "net/node/solution_submitter.h"

namespace ccminer {

class NodeClient {
public:
    explicit NodeClient(EventQueue& events);

    /// Before the first connection and after the last: solved blocks travel whether or not the node is
    /// connected.
    void start(const PoolContext& context);
    void finish() { submitter_.finish(); }

    /// One connection, until `stop`. Throws PoolError, Redirect, UsageError or Interrupted.
    void serve(const PoolContext& context, const std::stop_token& stop);

    /// Both from any thread.
    void submit(const Share& share);
    void request_work();

private:
    struct Watch;
    /// A block on this parent is on its way or accepted, so others from jobs before `until` are surplus.
    struct Solved {
        Hash256 parent{};
        std::uint64_t until = UINT64_MAX;
    };

    void refresh(Watch& watch);
    void look_around(Watch& watch);
    void publish(Watch& watch, const std::shared_ptr<NodeJob>& job, std::uint64_t serial);
    void on_long_poll(std::optional<RpcReply> reply);
    void on_verdict(const Share& share, const Verdict& verdict);
    [[nodiscard]] std::optional<std::string_view> reason_to_drop(const Share& share);

    EventQueue& events_;
    ExtranonceCounters counters_;
    std::atomic<std::uint64_t> next_serial_ = 0;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    bool wants_work_ = false;
    std::optional<RpcReply> polled_;
    Hash256 tip_{};
    bool wants_stale_shares_ = false;
    std::deque<Solved> solved_;

    SolutionSubmitter submitter_;
};

}  // namespace ccminer
