// Long polling: a request for work that the server answers only when it has new work.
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

/// Only one thread at a time may use it.
class LongPoll {
public:
    /// The poll's own thread calls this with each answer, and with std::nullopt when polling starts to fail.
    using Listener = std::function<void(std::optional<RpcReply>)>;

    /// Returns the URL to poll, or std::nullopt if the job offers no long polling or offers it at an address
    /// that needs --allow-redirect.
    [[nodiscard]] static std::optional<Url> address_for(const PoolContext& context, const NodeJob& job);
    LongPoll(PoolContext destination, Listener listener);

    [[nodiscard]] const Url& url() const { return url_; }
    /// Starts a poll for the work after this job, unless the server still holds one or it is too soon for
    /// another.
    void renew(const NodeJob& job);
    /// Whether a poll will report the block that ends this job. If not, the caller must ask for the tip
    /// itself.
    [[nodiscard]] bool is_watching(const NodeJob& job) const;

private:
    void poll(const std::string& id, const std::stop_token& stop);

    Url url_;
    RpcClient rpc_;
    Listener listener_;
    Instant asked_at_;
    Hash256 asked_parent_{};
    /// Whether a request is waiting at the server.
    std::atomic<bool> is_held_ = false;
    std::atomic<Instant> failed_at_;
    std::atomic<unsigned> failures_ = 0;  ///< in a row
    std::jthread thread_;
};

}  // namespace ccminer
