// Merkle trees over leaves of 32 bytes.
//
// Both layouts keep a tree of n leaves in one array of 2n nodes. Position 0 is unused, the root is at
// position 1, the children of position p are at 2p and 2p + 1, and the leaves fill the positions from n on.
// Two siblings thus lie side by side as one message of 64 bytes, and a level of the tree is one batch of such
// messages.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "pow/message_hash.h"
#include "util/bytes.h"

namespace ccminer {

enum class MerkleLayout {
    /// The leaves keep their order, and their count is a power of two. A parent is hash(left, right).
    binary,
    /// The tree of @openzeppelin/merkle-tree: any count of leaves, which are sorted. A parent is
    /// hash(lesser child, greater child), so a proof can be verified without the leaf's index.
    openzeppelin,
};

constexpr std::size_t kMerkleNodeBytes = sizeof(Hash256);

/// What a tree is built from.
struct MerkleRequest {
    MerkleLayout layout = MerkleLayout::binary;
    MessageHash hash = MessageHash::keccak256;
    const std::uint8_t* leaves = nullptr;  ///< packed without gaps, at any alignment
    std::size_t leaf_count = 0;

    [[nodiscard]] std::size_t leaf_bytes() const { return leaf_count * kMerkleNodeBytes; }
    /// Throws UsageError if the layout cannot take this many leaves, or if the hash's digests are not nodes.
    void check() const;
};

/// A finished tree, which has its own copy of the leaves. Several threads may read it at once.
class MerkleTree {
public:
    virtual ~MerkleTree() = default;

    [[nodiscard]] virtual const Hash256& root() const = 0;
    /// Returns the sibling of each node on the way from a leaf up to the root. `leaf` counts the leaves as
    /// they were given. Throws UsageError if there is no such leaf.
    [[nodiscard]] std::vector<Hash256> proof(std::size_t leaf) const;

protected:
    explicit MerkleTree(std::size_t leaf_count) : leaf_count_(leaf_count) {}

    /// Returns where the leaf lies in the array of nodes. The binary layout's answer is the default.
    [[nodiscard]] virtual std::size_t position_of(std::size_t leaf) const { return leaf_count_ + leaf; }
    [[nodiscard]] virtual std::vector<Hash256> nodes_at(std::span<const std::size_t> positions) const = 0;

private:
    std::size_t leaf_count_;
};

/// Returns the batches that compute every other node from the leaves, in the order in which they must be
/// hashed. `nodes` is the array of nodes. It is not read here, so it may be in a card's memory.
[[nodiscard]] std::vector<MessageBatch> merkle_levels(const MerkleRequest& request, std::uint8_t* nodes);

/// Hashes a batch in host memory, and returns when the digests are written.
using BatchHasher = std::function<void(const MessageBatch&)>;

/// Builds a tree in host memory, from leaves that are there too. Throws Interrupted after `stop`.
[[nodiscard]] std::unique_ptr<MerkleTree> build_merkle_tree_on_host(const MerkleRequest& request,
                                                                    const BatchHasher& hash_batch,
                                                                    const std::stop_token& stop);

}  // namespace ccminer
