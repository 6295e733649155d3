// Launches one letter's kernels with that letter's split of L1 cache and shared memory, and says how they fit
// the card.
#pragma once

#include "core/header.h"
#include "core/target.h"
#include "kernels/launch.h"

namespace ccminer {

class KernelInterface;

/// The resources that a compiled kernel needs with one block size, and how many such blocks the card runs at
/// once.
struct KernelFit {
    unsigned registers = 0;          ///< of each thread
    std::uint64_t shared_bytes = 0;  ///< of each block
    std::uint64_t local_bytes = 0;   ///< of each thread, such as for spilled registers
    unsigned resident_blocks = 0;    ///< on each multiprocessor; 0 if the block cannot launch
};

/// Where a Keccak or BLAKE scan leaves its nonces. The counts must be zero when it starts.
struct HitLists {
    NonceList candidates;                      ///< the nonces that the filter kernel lets through
    NonceList hits;                            ///< the candidates that meet the whole condition
    std::uint32_t* first_candidate = nullptr;  ///< If set, the scan may stop early; see ScanArgs.
};

class Launcher {
public:
    /// The launcher serves the card that is current now.
    explicit Launcher(const KernelInterface& kernel);

    [[nodiscard]] unsigned multiprocessors() const { return multiprocessors_; }
    [[nodiscard]] unsigned max_shared_bytes() const { return max_shared_bytes_; }

    template <class Args>
    [[nodiscard]] KernelFit fit_of(const KernelEntry<Args>& entry, unsigned warps) const {
        return fit_of(symbol_of(entry), warps, entry.shared_bytes(warps));
    }

    template <class Args>
    void queue(const KernelEntry<Args>& entry, const Launch& launch, const Args& args) const {
        configure(symbol_of(entry));
        launch_kernel(entry, launch, args);
    }

    /// Queues a filter kernel over the nonces, and then the confirm kernel that checks its candidates.
    template <class Args>
    void queue_scan(const KernelEntry<Args>& filter, const KernelEntry<ConfirmArgs<Args>>& confirm,
                    const Launch& launch, Args args, NonceRange nonces, const HitLists& lists) const {
        if (nonces.count == 0) return;
        args.scan.first_nonce = nonces.first;
        args.scan.nonce_count = static_cast<std::uint32_t>(nonces.count);
        args.scan.found = lists.candidates;
        args.scan.first_candidate = lists.first_candidate;
        queue(filter, launch, args);

        constexpr Geometry kFewThreads{64, 2};
        args.scan.found = lists.hits;
        launch_kernel(confirm, {kFewThreads, launch.stream}, {args, lists.candidates});
    }

private:
    void configure(const void* symbol) const;
    [[nodiscard]] KernelFit fit_of(const void* symbol, unsigned warps, unsigned shared_bytes) const;

    const KernelInterface& kernel_;
    int device_ = current_device();
    unsigned multiprocessors_;
    unsigned max_shared_bytes_;
    bool has_unified_l1_;
};

[[nodiscard]] HeaderWords words_of(const Header& header);

/// Returns a scan's arguments, except for the list `found`, which the caller still has to set.
[[nodiscard]] ScanArgs scan_args(const Target& target, NonceRange nonces = {});

}  // namespace ccminer
