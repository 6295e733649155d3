#include "pow/merkle.h"

#include <gtest/gtest.h>

#include "keccak/reference.h"
#include "tests/support/messages.h"
#include "tests/support/plain_merkle_tree.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

void hash_by_reference(const MessageBatch& batch) {
    for (std::size_t i = 0; i < batch.count; ++i) {
        const Bytes digest =
            reference_digest(batch.hash, {batch.messages + batch.start_of(i), batch.message_bytes});
        std::ranges::copy(digest, batch.digests + i * digest.size());
    }
}

std::unique_ptr<MerkleTree> tree_of(const MerkleRequest& request) {
    return build_merkle_tree_on_host(request, hash_by_reference, {});
}

Hash256 keccak_of_byte(unsigned byte) {
    return keccak256(Bytes{static_cast<std::uint8_t>(byte)});
}

/// One digest that stands for the roots and all proofs of the trees with 1 to 40 leaves.
std::string digest_of_small_trees(Hash256 (*leaf)(unsigned)) {
    Bytes leaves;
    std::string text;
    for (unsigned count = 1; count <= 40; ++count) {
        for (const std::uint8_t byte : leaf(count - 1)) leaves.push_back(byte);
        const MerkleRequest request{MerkleLayout::openzeppelin, MessageHash::keccak256, leaves.data(), count};
        const std::string of_tree = root_and_proofs(*tree_of(request), count);
        EXPECT_EQ(of_tree, expected_root_and_proofs(request));
        text += of_tree;
    }
    return to_hex(keccak256(bytes_of(text)));
}

// The answers are those of SimpleMerkleTree.of(leaves) and getProof(i) in @openzeppelin/merkle-tree 1.0.8.
TEST(MerkleTrees, GiveOpenZeppelinsRootsAndProofsForAnyCount) {
    EXPECT_EQ(digest_of_small_trees(keccak_of_byte),
              "6af5cf7cb6a074ff9d069461aa158684b308c76c118be487b1e91b9c07b2d942");
}

TEST(MerkleTrees, GiveEachOfSeveralEqualLeavesOpenZeppelinsProof) {
    EXPECT_EQ(digest_of_small_trees([](unsigned i) { return keccak_of_byte(i % 3); }),
              "7c4175bc11e40c4461800143c344735c93668ac5a198824985edcc4aa3c883ed");
}

TEST(MerkleTrees, SortLeavesThatDifferOnlyInTheirLastByteAsOpenZeppelinDoes) {
    const auto small_number = [](unsigned i) {
        Hash256 leaf{};
        leaf.back() = static_cast<std::uint8_t>(37 * i);
        return leaf;
    };
    EXPECT_EQ(digest_of_small_trees(small_number),
              "41e7069e4b23c3d374bea6dc8a7cb78f17968fe806e34ad99dfa5b9cf2fa23df");
}

TEST(MerkleTrees, OfZerosHaveTheRootsThatContractsUseForEmptySubtrees) {
    const Bytes zeros(4 * 32);
    EXPECT_EQ(to_hex(tree_of({.leaves = zeros.data(), .leaf_count = 2})->root()),
              "ad3228b676f7d3cd4284a5443f17f1962b36e491b30a40b2405849e597ba5fb5");
    EXPECT_EQ(to_hex(tree_of({.leaves = zeros.data(), .leaf_count = 4})->root()),
              "b4c11951957c6f8f642c4af61cd6b24640fec6dc7fc607ee8206a99e92410d30");
}

TEST(MerkleTrees, KeepTheOrderOfTheirLeavesInTheBinaryLayout) {
    std::mt19937 random(3);
    const Bytes leaves = random_bytes(random, 4 * 32);
    const Hash256 left = keccak256(ByteView(leaves).first(64));
    const Hash256 right = keccak256(ByteView(leaves).last(64));
    const auto tree = tree_of({.leaves = leaves.data(), .leaf_count = 4});
    EXPECT_EQ(tree->root(), keccak256(*from_hex(to_hex(left) + to_hex(right))));
    const std::vector<Hash256> proof = tree->proof(2);
    ASSERT_EQ(proof.size(), 2U);
    EXPECT_EQ(to_hex(proof[0]), to_hex(ByteView(leaves).last(32)));
    EXPECT_EQ(proof[1], left);
}

TEST(MerkleTrees, StopSortingWhenAsked) {
    const Bytes zeros(3 * 32);
    const std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(static_cast<void>(build_merkle_tree_on_host(
                     {MerkleLayout::openzeppelin, MessageHash::keccak256, zeros.data(), 3}, hash_by_reference,
                     stop.get_token())),
                 Interrupted);
}

}  // namespace
}  // namespace ccminer::test
