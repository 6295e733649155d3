// Finds out before any hashing whether the node would take a block from this miner.
#pragma once

#include "net/node/node_facts.h"

namespace ccminer {

/// One instance serves one connection, and makes only calls that change nothing on the node. A check that the
/// node cannot answer is skipped. A failed check throws UsageError if the user must change the options, and
/// PoolError if waiting can help, as with a node that is still syncing.
class Preflight {
public:
    Preflight(RpcClient& rpc, NodeFacts& facts, std::stop_token stop)
        : rpc_(rpc), facts_(facts), stop_(std::move(stop)), algorithm_(rpc.context().settings.algorithm) {}

    /// Makes the checks that need no work from the node. Call it before the first fetch, since even a fetch
    /// can harm a node of another chain.
    void check_node();
    /// Makes the remaining checks, and sets the job's `ticker` and `block_hash_is_digest`. Call it for each
    /// job. A check is made only once, except that a block proposal that came too late is repeated with the
    /// next job.
    void check_job(NodeJob& job);

    /// Returns a sentence that names the chain and who is paid.
    [[nodiscard]] std::string summary(const NodeJob& job) const;

private:
    void check_sync(const json::Value& chain_info) const;
    void check_n_factor(const json::Value& mining_info, const std::optional<Header>& header);
    void check_algorithm(const std::string& tip_hash);
    void check_proposal(const NodeJob& job);
    /// Returns whether the node's genesis block belongs to a known chain that does not fit --coin or -a.
    [[nodiscard]] bool is_another_chain() const;

    RpcClient& rpc_;
    NodeFacts& facts_;
    std::stop_token stop_;
    const Algorithm algorithm_;

    const Chain* recognised_ = nullptr;  ///< the chain that has the node's genesis block, or null
    std::string network_;                ///< such as "main" or "regtest"; empty if the node does not say
    bool block_hash_is_digest_ = false;

    bool has_checked_node_ = false;
    bool has_checked_algorithm_ = false;
    bool has_checked_job_ = false;
    bool has_checked_proposal_ = false;
};

}  // namespace ccminer
