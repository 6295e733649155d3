// Takes one solved block to one node, attempt by attempt, until there is a verdict that the chain bears out.
#pragma once

#include "net/node/node_lock.h"
#include "net/node/saved_block.h"

namespace ccminer {

/// Used by one thread at a time.
class BlockDelivery {
public:
    BlockDelivery(PoolContext node, NodeLock& lock, std::shared_ptr<SavedBlock> block);

    [[nodiscard]] SavedBlock& block() const { return *block_; }
    /// Whether this node gave the work. The others only get a copy, and their refusal settles nothing.
    [[nodiscard]] bool is_to_origin() const { return is_to_origin_; }
    /// When the next attempt should be made.
    [[nodiscard]] Instant due() const { return due_; }

    /// Returns std::nullopt if there must be another attempt.
    [[nodiscard]] std::optional<Verdict> attempt(RpcSource& rpc, const std::stop_token& stop);
    /// Does with the block's file what the verdict calls for.
    void conclude(const Verdict& verdict);

private:
    [[nodiscard]] std::optional<Verdict> deliver(RpcClient& rpc, const std::stop_token& stop);
    [[nodiscard]] std::optional<std::string_view> reason_not_to_send(RpcClient& rpc,
                                                                     const std::stop_token& stop) const;
    [[nodiscard]] bool is_fragile() const;
    /// Whether another miner's fetch may have freed the work, so that its solution would crash the node.
    [[nodiscard]] bool may_be_freed(RpcClient& rpc, const std::stop_token& stop);
    [[nodiscard]] Verdict send(RpcClient& rpc, const std::stop_token& stop);
    [[nodiscard]] Standing standing(RpcClient& rpc, const std::stop_token& stop) const;
    void note_failure(std::string_view cause);

    PoolContext node_;
    NodeLock& lock_;
    std::shared_ptr<SavedBlock> block_;
    bool is_to_origin_;

    Instant started_ = steady_now();
    Instant due_;
    Instant node_busy_until_;  ///< with an attempt that timed out
    unsigned failures_ = 0;
    unsigned refusals_ = 0;
};

}  // namespace ccminer
