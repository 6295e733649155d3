#include "pow/merkle.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

constexpr std::size_t kMerklePairBytes = 2 * kMerkleNodeBytes;

/// Returns the position of each leaf in OpenZeppelin's layout, where the least leaf is the last node, the
/// next one lies before it, and so on. Equal leaves are taken in the order in which they were given.
std::vector<std::size_t> sorted_leaf_positions(const MerkleRequest& request, const std::stop_token& stop) {
    // The first eight bytes nearly always decide, so the sort seldom has to fetch a leaf itself.
    struct Key {
        std::uint64_t first_bytes;
        std::size_t leaf;
    };
    const auto bytes_of_leaf = [&](std::size_t leaf) { return request.leaves + leaf * kMerkleNodeBytes; };
    std::vector<Key> keys(request.leaf_count);
    for (std::size_t leaf = 0; leaf < keys.size(); ++leaf) {
        const std::uint8_t* bytes = bytes_of_leaf(leaf);
        keys[leaf] = {std::uint64_t{load_be32(bytes)} << 32 | load_be32(bytes + 4), leaf};
    }
    std::sort(keys.begin(), keys.end(), [&](const Key& a, const Key& b) {
        if (stop.stop_requested()) throw Interrupted();
        if (a.first_bytes != b.first_bytes) return a.first_bytes < b.first_bytes;
        const int order = std::memcmp(bytes_of_leaf(a.leaf), bytes_of_leaf(b.leaf), kMerkleNodeBytes);
        return order != 0 ? order < 0 : a.leaf < b.leaf;
    });

    std::vector<std::size_t> positions(keys.size());
    std::size_t position = 2 * keys.size();
    for (const Key& key : keys) positions[key.leaf] = --position;
    return positions;
}

/// Hashes each pair of a level with its lesser node first. The pairs are ordered in a copy, a slice at a
/// time, because the nodes must stay at their positions.
void hash_ordered_pairs(const MessageBatch& level, const BatchHasher& hash_batch) {
    constexpr std::size_t kPairsPerSlice = 1 << 18;
    Bytes ordered(std::min(level.count, kPairsPerSlice) * kMerklePairBytes);
    for (std::size_t first = 0; first < level.count; first += kPairsPerSlice) {
        MessageBatch slice = level.slice(first, std::min(kPairsPerSlice, level.count - first));
        for (std::size_t at = 0; at < slice.count * kMerklePairBytes; at += kMerklePairBytes) {
            const std::uint8_t* lesser = slice.messages + at;
            const std::uint8_t* greater = lesser + kMerkleNodeBytes;
            if (std::memcmp(greater, lesser, kMerkleNodeBytes) < 0) std::swap(lesser, greater);
            std::memcpy(&ordered[at], lesser, kMerkleNodeBytes);
            std::memcpy(&ordered[at + kMerkleNodeBytes], greater, kMerkleNodeBytes);
        }
        slice.messages = ordered.data();
        hash_batch(slice);
    }
}

class MerkleTreeOnHost final : public MerkleTree {
public:
    MerkleTreeOnHost(const MerkleRequest& request, const BatchHasher& hash_batch, const std::stop_token& stop)
        : MerkleTree(request.leaf_count),
          nodes_(std::make_unique_for_overwrite<Hash256[]>(2 * request.leaf_count)) {
        const bool is_sorted = request.layout == MerkleLayout::openzeppelin;
        if (is_sorted) sorted_positions_ = sorted_leaf_positions(request, stop);
        for (std::size_t leaf = 0; leaf < request.leaf_count; ++leaf) {
            if (stop.stop_requested()) throw Interrupted();
            std::memcpy(&nodes_[position_of(leaf)], request.leaves + leaf * kMerkleNodeBytes,
                        kMerkleNodeBytes);
        }
        for (const MessageBatch& level :
             merkle_levels(request, reinterpret_cast<std::uint8_t*>(nodes_.get()))) {
            if (is_sorted) {
                hash_ordered_pairs(level, hash_batch);
            } else {
                hash_batch(level);
            }
        }
    }

    [[nodiscard]] const Hash256& root() const override { return nodes_[1]; }

private:
    [[nodiscard]] std::size_t position_of(std::size_t leaf) const override {
        return sorted_positions_.empty() ? MerkleTree::position_of(leaf) : sorted_positions_[leaf];
    }

    [[nodiscard]] std::vector<Hash256> nodes_at(std::span<const std::size_t> positions) const override {
        std::vector<Hash256> nodes;
        for (const std::size_t position : positions) nodes.push_back(nodes_[position]);
        return nodes;
    }

    std::unique_ptr<Hash256[]> nodes_;
    std::vector<std::size_t> sorted_positions_;  ///< empty if the leaves keep their order
};

}  // namespace

void MerkleRequest::check() const {
    if (digest_bytes(hash) != kMerkleNodeBytes) {
        throw UsageError(
            formatted("a Merkle tree's nodes have 32 bytes, but this hash gives {}; use Keccak-256, SHA3-256 "
                      "or BLAKE-256",
                      digest_bytes(hash)));
    }
    if (leaf_count == 0) throw UsageError("a Merkle tree needs at least one leaf");
    if (layout == MerkleLayout::binary && !std::has_single_bit(leaf_count)) {
        throw UsageError(formatted(
            "the binary layout needs a power of two of leaves, not {}; pad them to {} in the way that "
            "your verifier expects, or use the openzeppelin layout, which takes any count",
            leaf_count, std::bit_ceil(leaf_count)));
    }
}

std::vector<Hash256> MerkleTree::proof(std::size_t leaf) const {
    if (leaf >= leaf_count_)
        throw UsageError(
            formatted("there is no leaf {}; the tree's leaves are 0 to {}", leaf, leaf_count_ - 1));
    std::vector<std::size_t> siblings;
    for (std::size_t position = position_of(leaf); position > 1; position /= 2)
        siblings.push_back(position ^ 1);
    return nodes_at(siblings);
}

std::vector<MessageBatch> merkle_levels(const MerkleRequest& request, std::uint8_t* nodes) {
    std::vector<MessageBatch> levels;
    // The nodes from position `known` on are known. The next batch computes each node that has both children
    // there.
    for (std::size_t known = request.leaf_count; known > 1;) {
        const std::size_t first = (known + 1) / 2;
        levels.push_back({.hash = request.hash,
                          .messages = nodes + first * kMerklePairBytes,
                          .message_bytes = kMerklePairBytes,
                          .count = known - first,
                          .digests = nodes + first * kMerkleNodeBytes});
        known = first;
    }
    return levels;
}

std::unique_ptr<MerkleTree> build_merkle_tree_on_host(const MerkleRequest& request,
                                                      const BatchHasher& hash_batch,
                                                      const std::stop_token& stop) {
    request.check();
    return std::make_unique<MerkleTreeOnHost>(request, hash_batch, stop);
}

}  // namespace ccminer
