// The RPC call that hands a solution to a node or getwork server, and the calls that find out what became of
// it.
#pragma once

#include "net/node/rpc.h"

namespace ccminer {

struct Submission {
    std::string method;   ///< "submitblock" or "getwork"
    std::string hex;      ///< its first parameter
    std::string work_id;  ///< as JSON text; empty unless the template had one

    /// Any node of the chain can take a whole block. A getwork solution is of use only to the node that gave
    /// the work.
    [[nodiscard]] bool is_whole_block() const { return method == "submitblock"; }
    /// Makes the call and returns the verdict, whose reason is empty if the server gave none. Throws as
    /// RpcClient::call does.
    [[nodiscard]] Verdict send(RpcClient& rpc, const std::stop_token& stop) const;
    /// Returns the first 80 bytes of the header. In every layout they begin with the version and the parent.
    [[nodiscard]] Header header_start() const;
};

/// Returns the verdict for a refusal. The words of the reason decide whether it is stale or rejected.
[[nodiscard]] Verdict refusal_for(std::string reason);

/// What has become of a block.
enum class BlockStatus {
    in_chain,
    side_chain,  ///< the node has it, but another block won
    superseded,  ///< the node does not have it, and has moved on from its parent
    missing,     ///< the node does not have it, although its parent is still the tip
    unknown,     ///< the server does not say
};

/// Asks the node what has become of a block. `digest` is its proof-of-work digest. Throws as RpcClient::ask
/// does.
[[nodiscard]] BlockStatus ask_block_status(const Submission& block, const Hash256& digest, RpcClient& rpc,
                                           const std::stop_token& stop);
/// Returns whether the node has the block's parent, or std::nullopt if it does not say. Throws as
/// RpcClient::ask does.
[[nodiscard]] std::optional<bool> has_parent_of(const Submission& block, RpcClient& rpc,
                                                const std::stop_token& stop);

}  // namespace ccminer
