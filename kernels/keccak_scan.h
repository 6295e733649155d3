// The host's side of a Keccak scan. A subclass of KernelInterface holds one of these two, with its filter.
#pragma once

#include <optional>

#include "keccak/device.h"
#include "kernels/kernel_interface.h"

namespace ccminer {

/// For the filters that run one hash a thread. They need only the plan of the job (keccak/plan.h).
class KeccakScan {
public:
    KeccakScan(const Launcher& launcher, KeccakFilterChoice& filter) : launcher_(launcher), filter_(filter) {}
    virtual ~KeccakScan() = default;

    void prepare(const KeccakJob& job);
    void queue(const Launch& launch, NonceRange nonces, const HitLists& lists) const;
    [[nodiscard]] KernelFit fit(unsigned warps) const;

protected:
    /// Copies to the card what follows from a new message, and makes `args` point to it.
    virtual void upload(KeccakArgs& args, std::span<const KeccakPass> passes, cudaStream_t stream);

private:
    [[nodiscard]] KernelEntry<KeccakArgs> filter_for(unsigned warps) const {
        return filter_({warps, launcher_.max_shared_bytes()});
    }

    const Launcher& launcher_;
    KeccakFilterChoice& filter_;
    KeccakArgs args_{};
    /// What the card's copies were made for. Most tasks repeat the message of the one before.
    std::optional<std::pair<KeccakRecipe, Message>> uploaded_;
    CardCopy<KeccakPass> passes_;
};

/// For the bit-sliced filters, which also need tables to step from nonce to nonce (keccak/sliced_tables.h).
class SlicedKeccakScan final : public KeccakScan {
public:
    using KeccakScan::KeccakScan;

private:
    void upload(KeccakArgs& args, std::span<const KeccakPass> passes, cudaStream_t stream) override;

    CardCopy<SlicedPass> sliced_passes_;
    CardCopy<SlicedTables> tables_;
};

}  // namespace ccminer
