#include "tests/lib/contexts.h"
#include "tests/support/messages.h"
#include "tests/support/plain_merkle_tree.h"
#include "tests/support/vectors.h"

#ifdef CCMINER_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

namespace ccminer::test {
namespace {

using OwnedTree = std::unique_ptr<ccminer_merkle_tree, decltype(&ccminer_merkle_tree_destroy)>;

class LibraryMerkleTrees : public OnDevice {
protected:
    OwnedTree build(ccminer_merkle_layout layout, const void* leaves, std::size_t count,
                    ccminer_hash hash = CCMINER_KECCAK_256, void* stream = nullptr) {
        ccminer_merkle_tree* tree = nullptr;
        status_ = ccminer_merkle_tree_create(context(), layout, hash, leaves, count, stream, &tree);
        EXPECT_EQ(tree != nullptr, status_ == CCMINER_OK);
        return {tree, &ccminer_merkle_tree_destroy};
    }

    [[nodiscard]] std::string proof_in_hex(const OwnedTree& tree, std::size_t leaf) const {
        Bytes nodes(CCMINER_MERKLE_MAX_PROOF_NODES * CCMINER_MERKLE_NODE_SIZE);
        std::size_t count = 0;
        EXPECT_EQ(ccminer_merkle_tree_proof(context(), tree.get(), leaf, nodes.data(),
                                            CCMINER_MERKLE_MAX_PROOF_NODES, &count),
                  CCMINER_OK)
            << error();
        return to_hex(ByteView(nodes).first(count * CCMINER_MERKLE_NODE_SIZE));
    }

    /// Returns what root_and_proofs() does for a MerkleTree, or the error if there is no tree.
    [[nodiscard]] std::string text_of(const OwnedTree& tree, std::size_t leaf_count) const {
        if (!tree) return error();
        std::string text = to_hex({ccminer_merkle_tree_root(tree.get()), CCMINER_MERKLE_NODE_SIZE}) + '\n';
        for (std::size_t leaf = 0; leaf < leaf_count; ++leaf) text += proof_in_hex(tree, leaf) + '\n';
        return text;
    }

    void expect_refusal(const OwnedTree& tree, std::string_view words) const {
        EXPECT_EQ(tree, nullptr);
        EXPECT_EQ(status_, CCMINER_INVALID_ARGUMENT);
        EXPECT_NE(error().find(words), std::string::npos) << error();
    }

    std::mt19937 random_{13};
    ccminer_status status_ = CCMINER_OK;
};

TEST_P(LibraryMerkleTrees, GiveOpenZeppelinsVectors) {
    const std::optional<json::Value> file = load_vector_file("salts.json");
    if (!file) GTEST_SKIP() << kNoVectors;
    const auto joined = [](const json::Value& nodes) {
        std::string hex;
        for (const json::Value& node : nodes.items()) hex += node.as_string().value().substr(2);
        return hex;
    };
    const std::vector<json::Value> vectors = (*file)["merkle_openzeppelin"].items();
    ASSERT_FALSE(vectors.empty());
    for (const json::Value& vector : vectors) {
        std::string expected = joined(json::array({vector["root"]})) + '\n';
        for (const json::Value& proof : vector["proofs"].items()) expected += joined(proof) + '\n';
        const Bytes leaves = from_hex(joined(vector["leaves"])).value();
        const std::size_t count = vector["leaves"].size();
        EXPECT_EQ(text_of(build(CCMINER_MERKLE_OPENZEPPELIN, leaves.data(), count), count), expected);
    }
}

TEST_P(LibraryMerkleTrees, AreRightForEachLayoutAndHashAfterTheLeavesHaveChanged) {
    const std::pair<ccminer_hash, MessageHash> hashes[] = {{CCMINER_KECCAK_256, MessageHash::keccak256},
                                                           {CCMINER_SHA3_256, MessageHash::sha3_256},
                                                           {CCMINER_BLAKE_256, MessageHash::blake256}};
    for (const auto& [hash, plain_hash] : hashes) {
        for (const auto& [is_binary, count] :
             {std::pair{true, 1U}, {true, 2U}, {true, 128U}, {false, 1U}, {false, 6U}, {false, 129U}}) {
            Bytes input = random_bytes(random_, 32 * count + 1);
            const std::string expected =
                expected_root_and_proofs({is_binary ? MerkleLayout::binary : MerkleLayout::openzeppelin,
                                          plain_hash, &input[1], count});
            const OwnedTree tree = build(is_binary ? CCMINER_MERKLE_BINARY : CCMINER_MERKLE_OPENZEPPELIN,
                                         &input[1], count, hash);
            std::ranges::fill(input, 0);
            EXPECT_TRUE(text_of(tree, count) == expected) << "hash " << hash << ", " << count << " leaves";
        }
    }
}

TEST_P(LibraryMerkleTrees, OutliveTheContextThatBuiltThem) {
    const Bytes leaves = random_bytes(random_, 8 * 32);
    const OwnedTree tree = build(CCMINER_MERKLE_BINARY, leaves.data(), 8);
    ASSERT_EQ(ccminer_use_cpu(context(), 1), CCMINER_OK);  // drops all that the context had on its device
    EXPECT_EQ(text_of(tree, 8), expected_root_and_proofs({.leaves = leaves.data(), .leaf_count = 8}));
}

TEST_P(LibraryMerkleTrees, RefuseWhatCannotBeATree) {
    const Bytes leaves(4 * 32);
    expect_refusal(build(CCMINER_MERKLE_BINARY, leaves.data(), 3), "pad them to 4");
    expect_refusal(build(CCMINER_MERKLE_OPENZEPPELIN, leaves.data(), 0), "at least one leaf");
    expect_refusal(build(0, leaves.data(), 4), "`layout`");
    expect_refusal(build(CCMINER_MERKLE_BINARY, leaves.data(), 4, CCMINER_SHA3_512), "gives 64");
    expect_refusal(build(CCMINER_MERKLE_BINARY, leaves.data(), 4, 0), "no hash");
    expect_refusal(build(CCMINER_MERKLE_BINARY, nullptr, 4), "`leaves`");
    expect_refusal(build(CCMINER_MERKLE_BINARY, leaves.data(), SIZE_MAX / 2 + 1), "`leaves`");
    ccminer_cancel(context());
    EXPECT_EQ(build(CCMINER_MERKLE_BINARY, leaves.data(), 4), nullptr);
    EXPECT_EQ(status_, CCMINER_CANCELLED);
    EXPECT_EQ(ccminer_merkle_tree_root(nullptr), nullptr);
}

TEST_P(LibraryMerkleTrees, WriteNoProofForAMissingLeafOrIntoTooLittleRoom) {
    const Bytes leaves = random_bytes(random_, 4 * 32);
    const OwnedTree tree = build(CCMINER_MERKLE_BINARY, leaves.data(), 4);
    Bytes room(2 * 32);
    std::size_t count = 9;
    EXPECT_EQ(ccminer_merkle_tree_proof(context(), tree.get(), 4, room.data(), 2, &count),
              CCMINER_INVALID_ARGUMENT);
    EXPECT_EQ(error(), "there is no leaf 4; the tree's leaves are 0 to 3");
    EXPECT_EQ(ccminer_merkle_tree_proof(context(), tree.get(), 3, room.data(), 1, &count),
              CCMINER_INVALID_ARGUMENT);
    EXPECT_EQ(ccminer_merkle_tree_proof(context(), nullptr, 3, room.data(), 2, &count),
              CCMINER_INVALID_ARGUMENT);
    EXPECT_EQ(count, 0U);
    EXPECT_EQ(room, Bytes(2 * 32));
    EXPECT_EQ(ccminer_merkle_tree_proof(context(), tree.get(), 3, room.data(), 2, &count), CCMINER_OK);
    EXPECT_EQ(count, 2U);
}

INSTANTIATE_TEST_SUITE_P(On, LibraryMerkleTrees, testing::Values("cpu", "gpu"), device_name);

#ifdef CCMINER_WITH_CUDA

class LibraryMerkleTreesInCardMemory : public LibraryMerkleTrees {
protected:
    /// The leaves arrive through the stream, so a copy or a level that did not wait for it would see zeros.
    OwnedTree build_on_stream(ccminer_merkle_layout layout, const Bytes& leaves) {
        cudaStream_t stream = nullptr;
        void* pinned = nullptr;
        void* on_card = nullptr;
        EXPECT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
        EXPECT_EQ(cudaMallocHost(&pinned, leaves.size()), cudaSuccess);
        EXPECT_EQ(cudaMalloc(&on_card, leaves.size()), cudaSuccess);
        std::ranges::copy(leaves, static_cast<std::uint8_t*>(pinned));

        EXPECT_EQ(cudaMemsetAsync(on_card, 0, leaves.size(), stream), cudaSuccess);
        EXPECT_EQ(cudaMemcpyAsync(on_card, pinned, leaves.size(), cudaMemcpyDefault, stream), cudaSuccess);
        OwnedTree tree = build(layout, on_card, leaves.size() / 32, CCMINER_KECCAK_256, stream);
        EXPECT_EQ(cudaMemset(on_card, 0, leaves.size()), cudaSuccess);

        EXPECT_EQ(cudaFree(on_card), cudaSuccess);
        EXPECT_EQ(cudaFreeHost(pinned), cudaSuccess);
        EXPECT_EQ(cudaStreamDestroy(stream), cudaSuccess);
        return tree;
    }
};

// The second round reuses the first one's memory. The CPU judges.
TEST_P(LibraryMerkleTreesInCardMemory, FollowTheCallersStream) {
    constexpr std::size_t kCount = 1 << 19;
    for (const ccminer_merkle_layout layout :
         {CCMINER_MERKLE_BINARY, CCMINER_MERKLE_BINARY, CCMINER_MERKLE_OPENZEPPELIN}) {
        const Bytes leaves = random_bytes(random_, kCount * 32);
        ccminer_merkle_tree* by_cpu = nullptr;
        ASSERT_EQ(ccminer_merkle_tree_create(make_context().get(), layout, CCMINER_KECCAK_256, leaves.data(),
                                             kCount, nullptr, &by_cpu),
                  CCMINER_OK);
        const OwnedTree judge(by_cpu, &ccminer_merkle_tree_destroy);
        const OwnedTree tree = build_on_stream(layout, leaves);
        ASSERT_EQ(text_of(tree, 3), text_of(judge, 3));
        EXPECT_EQ(proof_in_hex(tree, kCount - 1), proof_in_hex(judge, kCount - 1));
    }
}

INSTANTIATE_TEST_SUITE_P(On, LibraryMerkleTreesInCardMemory, testing::Values("gpu"), device_name);

#endif

}  // namespace
}  // namespace ccminer::test
