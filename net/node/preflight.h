// Finds out before any hashing whether the node would take a block from this miner.
#pragma once

#include "net/node/node_facts.h"

namespace ccminer {

/// Serves one connection, and makes only calls that change nothing on the node. A check that the node cannot
/// answer is skipped. A failed check throws UsageError if only other settings can help, and otherwise
/// PoolError.
class Preflight {
public:
    Preflight(RpcClient& rpc, NodeFacts& facts, std::stop_token stop)
        : rpc_(rpc), facts_(facts), stop_(std::move(stop)), algorithm_(rpc.context().settings.algorithm) {}

    /// Makes the checks that need no work from the node. Call it before the first fetch, since even a fetch
    /// can harm a node of another chain.
    void check_node();
    /// Makes the remaining checks, and gives the job the chain's ticker and kind of block hash. Call it for
    /// each job. Each check is made only once.
    void check_job(NodeJob& job);

    /// Returns a sentence that names the chain and who is paid.
    [[nodiscard]] std::string summary(const NodeJob& job) const;

private:
    void check_sync(const json::Value& chain_info) const;
    void check_n_factor(const json::Value& mining_info, const std::optional<Header>& header);
    void check_algorithm(const std::string& tip_hash);
    void check_proposal(const NodeJob& job);
    /// Whether the node's genesis block belongs to another chain than the options mean.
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
