// Finds out from a node's newest block headers whether its chain is mined with a given algorithm.
//
// A header meets its own target under the right algorithm, and under a wrong one only by chance. But a
// testnet's target may be so easy that every second digest meets it, and some chains take turns between
// several algorithms. So one header is often not enough.
#pragma once

#include "net/node/node_facts.h"

namespace ccminer {

/// Asks the node for each header when it is first needed. Its methods throw only Interrupted.
class RecentBlocks {
public:
    /// An algorithm is `proven` if a run of headers meets its targets too well for chance, and `wrong` if a
    /// header misses and there is no such run. With too few headers to tell, it is `not_disproven`.
    enum class Fit { proven, not_disproven, wrong };

    RecentBlocks(NodeFacts& facts, std::string tip_hash, std::stop_token stop)
        : facts_(facts), next_hash_(std::move(tip_hash)), stop_(std::move(stop)) {}

    [[nodiscard]] Fit fit_of(const Algorithm& algorithm);
    /// Returns the value of -a that fits the headers, or std::nullopt if this program knows none.
    [[nodiscard]] std::optional<std::string> find_algorithm();
    /// Whether the hashing has shown that this chain uses the proof-of-work digest as a block's hash.
    [[nodiscard]] bool has_digests_for_hashes() const { return has_digests_for_hashes_; }

private:
    struct Block {
        std::string hash;
        Header header;
    };

    /// Fetches headers down to this depth, and returns whether there is one. The tip has depth 0. Merge-mined
    /// and staked blocks are not counted.
    [[nodiscard]] bool has_block_at(std::size_t depth);
    [[nodiscard]] std::optional<Header> ask_for_header(const std::string& hash);
    /// Hashes the header at this depth. If it meets its target, returns the odds against that happening by
    /// chance, which is the mean number of hashes for the target. Returns 0 if it misses. Returns 1, which
    /// proves nothing, if this machine cannot spare the memory for the hash.
    [[nodiscard]] double proof_at(std::size_t depth, const Algorithm& algorithm);

    NodeFacts& facts_;
    std::string next_hash_;  ///< empty once there is no earlier block to ask for
    std::stop_token stop_;
    std::vector<Block> blocks_;  ///< the newest first
    std::size_t asked_ = 0;
    bool has_digests_for_hashes_ = false;
};

}  // namespace ccminer
