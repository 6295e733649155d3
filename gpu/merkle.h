// Builds binary Merkle trees that stay in a card's memory. Only the root and the nodes of a proof are ever
// copied to the host.
#pragma once

#include "kernels/kernel_interface.h"
#include "pow/merkle.h"

namespace ccminer {

class SpareTreeMemory;

class CardTreeBuilder {
public:
    CardTreeBuilder();

    /// Builds the tree on the current card. The request must have passed its check(), and be for the binary
    /// layout.
    [[nodiscard]] std::unique_ptr<MerkleTree> build(KernelInterface& kernel, const MerkleRequest& request,
                                                    cudaStream_t stream, const std::stop_token& stop);

private:
    std::shared_ptr<SpareTreeMemory> spare_;
};

}  // namespace ccminer
