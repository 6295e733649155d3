// The base class of every letter from compute capability 7.0 on. Its Keccak is bit-sliced, and its BLAKE uses
// both integer pipes.
#pragma once

#include "kernels/batches.h"
#include "kernels/variant.cuh"

namespace ccminer {

class VoltaKernel : public KernelInterface {
public:
    explicit VoltaKernel(const KernelTraits& traits,
                         KeccakFilterChoice& keccak_filter = keccak_bit_sliced_filter)
        : KernelInterface(traits), keccak_(launcher(), keccak_filter) {}

    [[nodiscard]] KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const override;

    void prepare_keccak256(const KeccakJob& job) override { keccak_.prepare(job); }
    void do_keccak256(const Launch& launch, NonceRange nonces, const HitLists& lists) override {
        keccak_.queue(launch, nonces, lists);
    }
    [[nodiscard]] KernelFit inspect_keccak256(unsigned warps) const override { return keccak_.fit(warps); }

    void prepare_blake256(const BlakeJob& job) override { blake_.prepare(job); }
    void do_blake256(const Launch& launch, NonceRange nonces, const HitLists& lists) override {
        blake_.queue(launch, nonces, lists);
    }
    [[nodiscard]] KernelFit inspect_blake256(int rounds, unsigned warps) const override {
        return blake_.fit(rounds, warps);
    }

    void hash_messages(MessageHash hash, const MessageArgs& batch, cudaStream_t stream) override {
        queue_fastest_batch(launcher(), hash, batch, stream);
    }

private:
    SlicedKeccakScan keccak_;
    BlakeScan blake_{launcher(), blake_two_pipe_filter};
};

}  // namespace ccminer
