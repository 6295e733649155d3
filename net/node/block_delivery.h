// Takes one solved block to one node, attempt by attempt, until there is a verdict that the chain bears out.
#pragma once

#include "net/node/saved_block.h"

namespace ccminer {

/// Used by one thread at a time.
class BlockDelivery {
public:
    /// There is no share for a block that an earlier run left.
    BlockDelivery(PoolContext node, std::shared_ptr<SavedBlock> block, std::optional<Share> share);

    [[nodiscard]] const PoolContext& node() const { return node_; }
    [[nodiscard]] const std::optional<Share>& share() const { return share_; }
    /// When the next attempt should be made.
    [[nodiscard]] Instant due() const { return due_; }

    /// Nothing if there must be another.
    [[nodiscard]] std::optional<Verdict> attempt(RpcSource& rpc, const std::stop_token& stop);
    /// Does with the block's file what the verdict calls for.
    void conclude(const Verdict& verdict);

private:
    [[nodiscard]] std::optional<Verdict> deliver(RpcClient& rpc, const std::stop_token& stop);
    [[nodiscard]] std::optional<std::string_view> reason_not_to_send(RpcClient& rpc,
                                                                     const std::stop_token& stop) const;
    [[nodiscard]] Verdict send(RpcClient& rpc, const std::stop_token& stop);
    [[nodiscard]] Standing standing(RpcClient& rpc, const std::stop_token& stop) const;
    void note_failure(std::string_view cause);

    PoolContext node_;
    std::shared_ptr<SavedBlock> block_;
    std::optional<Share> share_;
    bool is_for_this_node_;  ///< by its file's name

    Instant due_;
    Instant node_busy_until_;  ///< with an attempt that timed out
    unsigned failures_ = 0;
    unsigned refusals_ = 0;
};

}  // namespace ccminer
