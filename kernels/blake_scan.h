// The host's side of a BLAKE-256 scan.
#pragma once

#include "blake/device.h"
#include "kernels/kernel_interface.h"

namespace ccminer {

/// A subclass of KernelInterface holds one of these, and gives it the filter kernel to launch. The three
/// methods are the bodies of prepare_blake256, do_blake256 and inspect_blake256.
class BlakeScan {
public:
    BlakeScan(const Launcher& launcher, BlakeFilterChoice& filter) : launcher_(launcher), filter_(filter) {}

    void prepare(const BlakeJob& job);
    void queue(const Launch& launch, NonceRange nonces, const HitLists& lists) const;
    [[nodiscard]] KernelFit fit(int rounds, unsigned warps) const;

private:
    const Launcher& launcher_;
    BlakeFilterChoice& filter_;
    int rounds_ = 0;
    BlakeArgs args_{};
};

}  // namespace ccminer
