// Finds out whether a node speaks getblocktemplate or getwork, and fetches its work either way.
#pragma once

#include "net/node/job.h"
#include "net/node/rpc.h"

namespace ccminer {

/// Serves one connection. Its calls throw PoolError, Redirect, UsageError or Interrupted.
class NodeProtocol {
public:
    NodeProtocol(const PoolContext& context, std::stop_token stop) : rpc_(context), stop_(std::move(stop)) {}

    [[nodiscard]] std::shared_ptr<NodeJob> fetch();
    /// The job in the answer to a fetch or to a long poll.
    [[nodiscard]] std::shared_ptr<NodeJob> read(const RpcReply& reply) const;

    /// Something that changes with each new block and costs the node nothing; null if it offers none.
    [[nodiscard]] json::Value tip();
    /// The answer to getmininginfo, or null.
    [[nodiscard]] json::Value mining_info();

private:
    enum class Kind { block_template, getwork };

    [[nodiscard]] std::shared_ptr<NodeJob> detect();
    [[nodiscard]] std::shared_ptr<NodeJob> try_kind(Kind kind);
    [[nodiscard]] RpcReply ask_for_work();
    [[nodiscard]] json::Value ask_optional(std::string_view method, const json::Value& params);
    void obey_stratum_offer(const std::string& offer) const;

    RpcClient rpc_;
    std::stop_token stop_;
    std::optional<Kind> kind_;
    Bytes payout_script_;
    std::vector<std::string_view> tip_methods_{"getbestblockhash", "getblockcount"};
};

}  // namespace ccminer
