// The host's side of a BLAKE-256 scan. A subclass of KernelInterface holds one, with its filter.
#pragma once

#include "blake/device.h"
#include "kernels/kernel_interface.h"

namespace ccminer {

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
