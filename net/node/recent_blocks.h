// Tells from a node's newest block headers whether an algorithm is the one that its chain is mined with.
//
// A header meets its own target under the right algorithm, and under a wrong one only by chance. But a test
// network's target may be so easy that every second digest meets it, and some chains take turns between
// several algorithms. So one header is often not enough.
#pragma once

#include "net/node/node_facts.h"

namespace ccminer {

/// Asks the node for each header when it is first needed. Its calls throw only Interrupted.
class RecentBlocks {
public:
    enum class Fit { proven, not_disproven, wrong };

    RecentBlocks(NodeFacts& facts, std::string tip_hash, std::stop_token stop)
        : facts_(facts), next_hash_(std::move(tip_hash)), stop_(std::move(stop)) {}

    [[nodiscard]] Fit fit_of(const Algorithm& algorithm);
    /// Returns the -a that the headers bear out, or std::nullopt if it is none that this program knows.
    [[nodiscard]] std::optional<std::string> find_algorithm();
    /// Whether a header that was hashed had its digest for its block's hash.
    [[nodiscard]] bool has_digests_for_hashes() const { return has_digests_for_hashes_; }

private:
    struct Block {
        std::string hash;
        Header header;
    };

    /// Whether there is a block at this depth, counting only those whose own header has their proof of work.
    [[nodiscard]] bool reaches(std::size_t depth);
    [[nodiscard]] std::optional<Header> ask_for_header(const std::string& hash);
    /// Returns how many hashes it takes to meet the block's target if the algorithm does, and otherwise 0.
    /// Returns 1, which proves nothing, if this machine cannot spare the memory to find out.
    [[nodiscard]] double proof_at(std::size_t depth, const Algorithm& algorithm);

    NodeFacts& facts_;
    std::string next_hash_;  ///< empty once there is no earlier block to ask for
    std::stop_token stop_;
    std::vector<Block> blocks_;  ///< the newest first
    std::size_t asked_ = 0;
    bool has_digests_for_hashes_ = false;
};

}  // namespace ccminer
