// Sends one solved block to one node, and tries again until the node has given a verdict. After a refusal it
// looks for the block in the node's chain, because a node may also refuse a block that it has already.
#pragma once

#include "net/node/node_lock.h"
#include "net/node/saved_block.h"

namespace ccminer {

/// Only one thread at a time may use it.
class BlockDelivery {
public:
    BlockDelivery(PoolContext node, NodeLock& lock, std::shared_ptr<SavedBlock> block);

    [[nodiscard]] SavedBlock& block() const { return *block_; }
    /// Returns whether this node is the block's "origin", the node that gave the work. The other nodes only
    /// get a copy, and a refusal from one of them does not count as the block's verdict.
    [[nodiscard]] bool is_to_origin() const { return is_to_origin_; }
    /// Returns when the next attempt should be made.
    [[nodiscard]] Instant due() const { return due_; }

    /// Makes one attempt. Returns this node's verdict, or std::nullopt if there must be another attempt.
    [[nodiscard]] std::optional<Verdict> attempt(RpcClientCache& rpc, const std::stop_token& stop);
    /// Logs the verdict, and deletes or renames the block's file if the verdict is final.
    void conclude(const Verdict& verdict);

private:
    [[nodiscard]] std::optional<Verdict> deliver(RpcClient& rpc, const std::stop_token& stop);
    [[nodiscard]] std::optional<std::string_view> reason_not_to_send(RpcClient& rpc,
                                                                     const std::stop_token& stop) const;
    /// Whether the block is a solution of fragile work (see NodeJob::is_fragile).
    [[nodiscard]] bool is_fragile() const;
    /// Whether another miner's fetch may have freed the work, so that its solution would crash the node.
    [[nodiscard]] bool may_be_freed(RpcClient& rpc, const std::stop_token& stop);
    [[nodiscard]] Verdict send(RpcClient& rpc, const std::stop_token& stop);
    [[nodiscard]] BlockStatus block_status(RpcClient& rpc, const std::stop_token& stop) const;
    void note_failure(std::string_view cause);

    PoolContext node_;
    NodeLock& lock_;
    std::shared_ptr<SavedBlock> block_;
    bool is_to_origin_;

    Instant started_ = steady_now();
    Instant due_;
    /// After a timeout the node may still be working on the block. It is not sent again before this time.
    Instant node_busy_until_;
    unsigned failures_ = 0;
    unsigned refusals_ = 0;
};

}  // namespace ccminer
