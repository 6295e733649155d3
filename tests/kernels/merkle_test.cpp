// Merkle trees on the emulated card.
#include <gtest/gtest.h>

#include "gpu/gpu.h"
#include "kernels/cuda_resources.h"
#include "tests/support/messages.h"
#include "tests/support/plain_merkle_tree.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

class EmulatedMerkleTrees : public testing::Test {
protected:
    EmulatedMerkleTrees() { emulation::card() = {}; }

    static std::size_t used_card_bytes() {
        std::size_t free = 0;
        std::size_t total = 0;
        cudaMemGetInfo(&free, &total);
        return total - free;
    }

    [[nodiscard]] MerkleRequest request_for(std::size_t count,
                                            MerkleLayout layout = MerkleLayout::binary) const {
        return {layout, MessageHash::keccak256, leaves_.data(), count};
    }

    std::unique_ptr<MerkleTree> build(const MerkleRequest& request) {
        return hasher_->build_tree(request, nullptr, {});
    }

    /// The leaves lie at an odd address on the card, and are overwritten and freed before the tree is read.
    std::unique_ptr<MerkleTree> build_from_card(MerkleRequest request) {
        const auto copy = make_device_array<std::uint8_t>(request.leaf_bytes() + 1);
        std::copy_n(request.leaves, request.leaf_bytes(), &copy[1]);
        request.leaves = &copy[1];
        std::unique_ptr<MerkleTree> tree = build(request);
        std::fill_n(&copy[1], request.leaf_bytes(), 0);
        return tree;
    }

    void expect_right_trees(const MerkleRequest& request) {
        const std::string expected = expected_root_and_proofs(request);
        EXPECT_TRUE(root_and_proofs(*build(request), request.leaf_count) == expected) << request.leaf_count;
        EXPECT_TRUE(root_and_proofs(*build_from_card(request), request.leaf_count) == expected)
            << request.leaf_count;
    }

    std::stop_source stop_;
    std::mt19937 random_{9};
    const Bytes leaves_ = random_bytes(random_, 256 * kMerkleNodeBytes);
    std::unique_ptr<GpuHasher> hasher_ = make_gpu_hasher(find_gpus().gpus.at(0));
};

TEST_F(EmulatedMerkleTrees, AreRightWhereverTheLeavesLie) {
    for (const std::size_t count : {1, 2, 4, 256}) expect_right_trees(request_for(count));
    for (const std::size_t count : {1, 2, 3, 77})
        expect_right_trees(request_for(count, MerkleLayout::openzeppelin));
    for (const MessageHash hash : {MessageHash::sha3_256, MessageHash::blake256})
        expect_right_trees({MerkleLayout::binary, hash, leaves_.data(), 8});
}

TEST_F(EmulatedMerkleTrees, TakeOneLaunchForEachLevel) {
    static_cast<void>(build_from_card(request_for(64)));
    EXPECT_EQ(emulation::card().launches, 6U);
}

TEST_F(EmulatedMerkleTrees, LeaveTheirMemoryToTheNextTreeAndMayOutliveTheirBuilder) {
    constexpr std::size_t kTreeBytes = 2 * 16 * kMerkleNodeBytes;
    const std::size_t at_start = used_card_bytes();
    static_cast<void>(build(request_for(64)));
    static_cast<void>(build(request_for(16)));
    EXPECT_EQ(used_card_bytes() - at_start, kTreeBytes);

    std::unique_ptr<MerkleTree> first = build(request_for(16));
    EXPECT_EQ(used_card_bytes() - at_start, kTreeBytes);
    static_cast<void>(build({.leaves = &leaves_[kMerkleNodeBytes], .leaf_count = 16}));
    EXPECT_EQ(used_card_bytes() - at_start, 2 * kTreeBytes);

    hasher_.reset();
    EXPECT_EQ(used_card_bytes() - at_start, kTreeBytes);
    EXPECT_EQ(root_and_proofs(*first, 16), expected_root_and_proofs(request_for(16)));
    first.reset();
    EXPECT_EQ(used_card_bytes(), at_start);
}

TEST_F(EmulatedMerkleTrees, AreNotReturnedUnfinished) {
    stop_.request_stop();
    EXPECT_THROW(static_cast<void>(hasher_->build_tree(request_for(4), nullptr, stop_.get_token())),
                 Interrupted);
    emulation::card().launches_fail = true;
    EXPECT_THROW(build(request_for(4)), DeviceError);
}

TEST_F(EmulatedMerkleTrees, SayHowMuchMemoryTheyLack) {
    emulation::card().memory_bytes = used_card_bytes() + 1000;
    try {
        build(request_for(256));
        FAIL() << "the tree was built";
    } catch (const Error& error) {
        EXPECT_TRUE(std::string_view(error.what()).starts_with("a tree of 256 leaves needs 16"))
            << error.what();
    }
}

}  // namespace
}  // namespace ccminer::test
