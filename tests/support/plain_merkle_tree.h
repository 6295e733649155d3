// A Merkle tree that is computed by its definition, one node at a time. Tests compare the trees that are
// built in batches with it.
#pragma once

#include <algorithm>
#include <numeric>

#include "pow/merkle.h"
#include "pow/reference.h"

namespace ccminer::test {

/// Returns the proofs of all leaves in hex, one to a line, after a line with the root.
inline std::string root_and_proofs(const MerkleTree& tree, std::size_t leaf_count) {
    std::string text = to_hex(tree.root()) + '\n';
    for (std::size_t leaf = 0; leaf < leaf_count; ++leaf) {
        for (const Hash256& node : tree.proof(leaf)) text += to_hex(node);
        text += '\n';
    }
    return text;
}

/// Returns the text that root_and_proofs() must give for this request's tree. The leaves must be in host
/// memory.
inline std::string expected_root_and_proofs(const MerkleRequest& request) {
    const std::size_t count = request.leaf_count;
    const bool sorts = request.layout == MerkleLayout::openzeppelin;
    const auto leaf = [&](std::size_t i) {
        return Bytes(request.leaves + 32 * i, request.leaves + 32 * (i + 1));
    };

    // The root is node 0, the children of node i are 2i + 1 and 2i + 2, and the last nodes are the leaves.
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    if (sorts) {
        std::stable_sort(order.begin(), order.end(),
                         [&](std::size_t a, std::size_t b) { return leaf(a) < leaf(b); });
        std::reverse(order.begin(), order.end());
    }
    std::vector<Bytes> nodes(count - 1);
    std::vector<std::size_t> node_of_leaf(count);
    for (const std::size_t i : order) {
        node_of_leaf[i] = nodes.size();
        nodes.push_back(leaf(i));
    }
    for (std::size_t i = count - 1; i-- > 0;) {
        Bytes first = nodes[2 * i + 1];
        Bytes second = nodes[2 * i + 2];
        if (sorts && second < first) first.swap(second);
        first.insert(first.end(), second.begin(), second.end());
        nodes[i] = reference_digest(request.hash, first);
    }

    std::string text = to_hex(nodes[0]) + '\n';
    for (const std::size_t start : node_of_leaf) {
        for (std::size_t i = start; i > 0; i = (i - 1) / 2) text += to_hex(nodes[i % 2 == 1 ? i + 1 : i - 1]);
        text += '\n';
    }
    return text;
}

}  // namespace ccminer::test
