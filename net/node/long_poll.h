// A request for work that the server holds until it has news.
#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "net/node/job.h"
#include "net/node/rpc.h"

namespace ccminer {

class LongPoll {
public:
    /// Called on the poll's own thread with each answer, and with nothing when polling starts to fail.
    using Listener = std::function<void(std::optional<RpcReply>)>;

    /// Nothing if the job offers no long polling, or offers it where the miner may not go.
    [[nodiscard]] static std::unique_ptr<LongPoll> start(const PoolContext& context, const NodeJob& job,
                                                         Listener listener);
    LongPoll(PoolContext context, const NodeJob& job, Listener listener);

    /// While it is not, new blocks must be noticed in another way.
    [[nodiscard]] bool is_working() const { return is_working_; }

private:
    void run(const std::stop_token& stop);
    /// True if the server held the request or told of a new block, so that asking again at once is no flood.
    bool poll_once(RpcClient& rpc, const std::stop_token& stop);

    /// Returns whether the work is for a new block.
    bool take_note_of(const json::Value& result);

    PoolContext context_;
    Listener listener_;
    std::string id_;  ///< as JSON text; empty for getwork
    std::string parent_;
    std::atomic<bool> is_working_ = true;
    std::jthread thread_;
};

}  // namespace ccminer
