// A request for work that the server holds until it has news.
//
// A node keeps one of its few RPC threads on such a request until the next block, even after the caller has
// hung up. So a long poll has no timeout, outlives the connection that began it, and is renewed only once it
// has been answered.
#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "net/node/job.h"

namespace ccminer {

/// Used by one thread at a time.
class LongPoll {
public:
    /// Called on the poll's own thread with each answer, and with nothing when polling starts to fail.
    using Listener = std::function<void(std::optional<RpcReply>)>;

    /// Nothing if the job offers no long polling, or offers it where the miner may not go.
    [[nodiscard]] static std::optional<Url> address_for(const PoolContext& context, const NodeJob& job);
    LongPoll(PoolContext destination, Listener listener);

    [[nodiscard]] const Url& url() const { return url_; }
    /// Asks for what follows the job, unless a request is still held or it is too soon for another.
    void renew(const NodeJob& job);
    /// Whether it will tell of the next block. If not, that must be noticed in another way.
    [[nodiscard]] bool is_watching(const NodeJob& job) const;

private:
    void poll(const std::string& id, const std::stop_token& stop);

    Url url_;
    RpcClient rpc_;
    Listener listener_;
    Instant asked_at_;
    Hash256 asked_parent_{};
    std::atomic<bool> is_held_ = false;
    std::atomic<Instant> failed_at_;
    std::atomic<unsigned> failures_ = 0;  ///< in a row
    std::jthread thread_;
};

}  // namespace ccminer
