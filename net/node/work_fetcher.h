// Finds out whether a node speaks getblocktemplate or getwork, and fetches its work either way.
#pragma once

#include "net/node/job.h"

namespace ccminer {

/// Serves one connection. Its calls throw PoolError, Redirect, UsageError or Interrupted.
class WorkFetcher {
public:
    WorkFetcher(RpcClient& rpc, std::stop_token stop) : rpc_(rpc), stop_(std::move(stop)) {}

    [[nodiscard]] std::shared_ptr<NodeJob> fetch();
    /// The job in the answer to a fetch or to a long poll.
    [[nodiscard]] std::shared_ptr<NodeJob> read(const RpcReply& reply) const;

    /// The newest block's hash or else the count of blocks, which cost the node nothing; null if it tells
    /// neither.
    [[nodiscard]] json::Value tip();

private:
    enum class Kind { block_template, getwork };

    [[nodiscard]] std::shared_ptr<NodeJob> detect();
    [[nodiscard]] std::shared_ptr<NodeJob> try_kind(Kind kind);
    [[nodiscard]] RpcReply ask_for_work();
    [[nodiscard]] json::Value ask_for_tip(std::string_view method);
    void obey_stratum_offer(const std::string& offer) const;

    RpcClient& rpc_;
    std::stop_token stop_;
    std::optional<Kind> kind_;
    Bytes payout_script_;
    std::vector<std::string_view> tip_methods_{"getbestblockhash", "getblockcount"};
    bool is_pool_ = false;
};

}  // namespace ccminer
