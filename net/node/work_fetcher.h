// Finds out whether a node speaks getblocktemplate or getwork, and fetches its work either way.
#pragma once

#include "net/node/job.h"

namespace ccminer {

/// Serves one connection. Its methods throw PoolError, Redirect, UsageError or Interrupted.
class WorkFetcher {
public:
    WorkFetcher(RpcClient& rpc, std::stop_token stop) : rpc_(rpc), stop_(std::move(stop)) {}

    [[nodiscard]] std::shared_ptr<NodeJob> fetch();
    /// Returns the job in the answer to a fetch or to a long poll.
    [[nodiscard]] std::shared_ptr<NodeJob> read(const RpcReply& reply) const;

    /// Returns the newest block's hash or, failing that, the count of blocks. Both are cheap for the node.
    /// Returns null if the node gives neither.
    [[nodiscard]] json::Value tip();

private:
    enum class Kind { block_template, getwork };

    /// Makes the first fetch, which finds out the kind of work. The later fetches keep to that kind.
    [[nodiscard]] std::shared_ptr<NodeJob> detect();
    [[nodiscard]] std::shared_ptr<NodeJob> try_kind(Kind kind);
    [[nodiscard]] RpcReply ask_for_work();
    [[nodiscard]] json::Value ask_for_tip(std::string_view method);
    /// Throws Redirect if the X-Stratum header in `offer` should be followed.
    void obey_stratum_offer(const std::string& offer) const;

    RpcClient& rpc_;
    std::stop_token stop_;
    std::optional<Kind> kind_;
    Bytes payout_script_;
    /// The calls that may give the tip. One that the server does not know is removed.
    std::vector<std::string_view> tip_methods_{"getbestblockhash", "getblockcount"};
    bool is_pool_ = false;
};

}  // namespace ccminer
