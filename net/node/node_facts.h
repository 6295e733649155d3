// What a node says of itself besides its work: the network's figures, its N, its wallet and its peers.
#pragma once

#include "net/node/job.h"

namespace ccminer {

/// Serves one connection. A server that does not know a call is asked only once.
class NodeFacts {
public:
    NodeFacts(RpcClient& rpc, std::stop_token stop) : rpc_(rpc), stop_(std::move(stop)) {}

    /// Gives a job the network's rate and, for getwork, its height. Throws UsageError if the first job shows
    /// that the node could take no block that is hashed or built as the settings say.
    void complete(NodeJob& job);
    /// For a node that signs its blocks. Reports a locked wallet as a problem, since the work is still good
    /// once it is unlocked. Throws PoolError while the node has no peer.
    void check_wallet_and_peers();

private:
    [[nodiscard]] json::Value ask(std::string_view method);
    void check_chain(const NodeJob& job) const;

    RpcClient& rpc_;
    std::stop_token stop_;
    json::Value mining_info_;
    std::optional<Instant> informed_at_;
    Instant wallet_due_;
    bool is_wallet_locked_ = false;
};

}  // namespace ccminer
