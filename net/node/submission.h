// The call that hands a solution to a node or getwork server, and what the chain says of it afterwards.
#pragma once

#include "net/node/rpc.h"

namespace ccminer {

struct Submission {
    std::string method;   ///< "submitblock" or "getwork"
    std::string hex;      ///< its first parameter
    std::string work_id;  ///< as JSON text; empty unless the template had one

    /// Any node of the chain can take a whole block. A getwork solution means something only to its own.
    [[nodiscard]] bool is_whole_block() const { return method == "submitblock"; }
    /// Throws as RpcClient::call does. A refusal without a reason has an empty one.
    [[nodiscard]] Verdict send(RpcClient& rpc, const std::stop_token& stop) const;
    /// Bitcoin's 80 bytes, which in every layout begin with the version and the parent.
    [[nodiscard]] Header header_start() const;
};

/// A refusal, as stale or as rejected by its words.
[[nodiscard]] Verdict refusal_for(std::string reason);

/// What has become of a block.
enum class Standing {
    in_chain,
    side_chain,  ///< the node has it, but another block won
    passed,      ///< the node does not have it, and has moved on from its parent
    missing,     ///< the node does not have it, although its parent is still the tip
    unknown,     ///< the server does not tell
};

/// These ask with calls that only read, and throw as RpcClient::ask does.
[[nodiscard]] Standing standing_of(const Submission& block, const Hash256& digest, RpcClient& rpc,
                                   const std::stop_token& stop);
/// Whether the node has the block's parent; nothing if it does not tell.
[[nodiscard]] std::optional<bool> has_parent_of(const Submission& block, RpcClient& rpc,
                                                const std::stop_token& stop);

}  // namespace ccminer
