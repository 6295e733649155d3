// The C API's Merkle trees.
#include "pow/merkle.h"

#include <algorithm>

#include "lib/boundary.h"
#include "lib/messages.h"

struct ccminer_merkle_tree {
    std::unique_ptr<const ccminer::MerkleTree> state;
};

namespace ccminer {
namespace {

static_assert(kMerkleNodeBytes == CCMINER_MERKLE_NODE_SIZE);

MerkleLayout merkle_layout(ccminer_merkle_layout layout) {
    if (layout == CCMINER_MERKLE_BINARY) return MerkleLayout::binary;
    if (layout == CCMINER_MERKLE_OPENZEPPELIN) return MerkleLayout::openzeppelin;
    throw UsageError("`layout` must be CCMINER_MERKLE_BINARY or CCMINER_MERKLE_OPENZEPPELIN");
}

}  // namespace

extern "C" {
#pragma GCC visibility push(default)

ccminer_status ccminer_merkle_tree_create(ccminer_context* context, ccminer_merkle_layout layout,
                                          ccminer_hash hash, const void* leaves, size_t leaf_count,
                                          void* stream, ccminer_merkle_tree** tree) {
    if (tree != nullptr) *tree = nullptr;
    return cancellable(context, [&](Context& state, const std::stop_token& stop) {
        non_null(tree, "tree");
        check_array(leaves, 2 * kMerkleNodeBytes, leaf_count,
                    "leaves");  // the tree has two nodes for each leaf
        const MerkleRequest request{merkle_layout(layout), message_hash_of(hash),
                                    static_cast<const std::uint8_t*>(leaves), leaf_count};
        *tree = new ccminer_merkle_tree{state.build_tree(request, stream, stop)};
    });
}

void ccminer_merkle_tree_destroy(ccminer_merkle_tree* tree) {
    delete tree;
}

const uint8_t* ccminer_merkle_tree_root(const ccminer_merkle_tree* tree) {
    return tree != nullptr ? tree->state->root().data() : nullptr;
}

ccminer_status ccminer_merkle_tree_proof(ccminer_context* context, const ccminer_merkle_tree* tree,
                                         size_t leaf, uint8_t* nodes, size_t capacity, size_t* node_count) {
    if (node_count != nullptr) *node_count = 0;
    return guarded(context, [&](const Context& /*state*/) {
        non_null(node_count, "node_count");
        check_array(nodes, kMerkleNodeBytes, capacity, "nodes");
        const std::vector<Hash256> proof = non_null(tree, "tree")->state->proof(leaf);
        if (proof.size() > capacity) {
            throw UsageError(
                formatted("the proof has {} nodes, but `capacity` is {}; CCMINER_MERKLE_MAX_PROOF_NODES is "
                          "always enough",
                          proof.size(), capacity));
        }
        for (const Hash256& node : proof) nodes = std::copy(node.begin(), node.end(), nodes);
        *node_count = proof.size();
    });
}

#pragma GCC visibility pop
}  // extern "C"
}  // namespace ccminer
