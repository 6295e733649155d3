// Carries solutions to a node. It outlives connections, so a block is still delivered after a failover.
#pragma once

#include <deque>
#include <functional>
#include <thread>

#include "net/node/job.h"
#include "net/node/rpc.h"

namespace ccminer {

/// Thread-safe.
class SolutionSubmitter {
public:
    /// Hears of each share's verdict, on the submitter's thread.
    using OnVerdict = std::function<void(const Share&, const Verdict&)>;
    explicit SolutionSubmitter(OnVerdict on_verdict) : on_verdict_(std::move(on_verdict)) {}

    /// A block is on disk when this returns, and is tried until the node answers. A lesser share is tried
    /// once.
    void send(const Share& share);
    /// Takes up the blocks that an earlier run left for this node.
    void resume(const PoolContext& context);
    /// Gives what is under way a moment, stops, and says where the undelivered blocks are.
    void finish();

private:
    struct PendingSubmission {
        PoolContext destination;
        Submission submission;
        std::optional<Share> share;  ///< nothing for a block of an earlier run
        bool is_block = true;
        std::string path;
        unsigned failed_attempts = 0;
    };

    void enqueue(PendingSubmission pending);
    void run(const std::stop_token& stop);
    [[nodiscard]] std::optional<Verdict> attempt(PendingSubmission& pending, const std::stop_token& stop);
    void conclude(const PendingSubmission& pending, const Verdict& verdict) const;
    static void report_undelivered(const PendingSubmission& pending);

    OnVerdict on_verdict_;
    std::optional<RpcClient> rpc_;  ///< the thread's own

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<PendingSubmission> pending_;
    bool is_delivering_ = false;
    bool is_finished_ = false;
    std::jthread thread_;
};

}  // namespace ccminer
