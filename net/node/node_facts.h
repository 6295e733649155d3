// Asks a node about everything besides its work: the network's figures, its wallet and its peers.
#pragma once

#include "net/node/job.h"

namespace ccminer {

/// Returns the figures of getmininginfo that change when Yacoin's node rebuilds its template, which frees all
/// earlier work. The result is empty if the node does not give them.
[[nodiscard]] std::string template_stamp(const json::Value& mining_info);
/// Whether a fresh answer to getmininginfo shows that the node has rebuilt its template since the job's
/// fetch.
[[nodiscard]] bool is_work_freed(const NodeJob& job, const json::Value& mining_info);

/// Serves one connection. The periodic calls are not repeated if the server does not know them.
class NodeFacts {
public:
    NodeFacts(RpcClient& rpc, std::stop_token stop) : rpc_(rpc), stop_(std::move(stop)) {}

    /// Returns the result of a call that only reads, or null if the server gives none for whatever reason.
    [[nodiscard]] json::Value try_ask(std::string_view method, const json::Value& params = json::array());
    /// Returns a new answer to getmininginfo, or null if there is none or the call is not safe.
    [[nodiscard]] json::Value ask_mining_info();
    /// Returns the latest answer to getmininginfo that add_figures_to() has had, or null.
    [[nodiscard]] const json::Value& mining_info() const { return mining_info_; }

    void note_tip_height(std::uint64_t height) { tip_height_ = height; }
    [[nodiscard]] bool is_at_genesis() const { return tip_height_ == 0; }

    /// Gives a job the network's rate and, for getwork, its height, reward and stamp.
    void add_figures_to(NodeJob& job);
    /// Checks a node that signs its blocks, at most every 5 s. A locked wallet is only reported as a problem,
    /// since the work is still good once it is unlocked. Throws PoolError while the node has no peer.
    void check_wallet_and_peers();
    /// Whether another client has made the node free the job's work. It asks the node only every few seconds,
    /// since the node walks its whole chain to answer, and returns false in between.
    [[nodiscard]] bool is_work_lost(const NodeJob& job);

private:
    void renew_mining_info(const NodeJob& job);

    RpcClient& rpc_;
    std::stop_token stop_;
    json::Value mining_info_;
    std::optional<std::uint64_t> tip_height_;
    std::optional<Instant> mining_info_time_;
    Instant wallet_due_;
    Instant stamp_due_;
    bool is_wallet_locked_ = false;
};

}  // namespace ccminer
