#include "kernels/blake_scan.h"

#include <algorithm>

#include "blake/midstate.h"

namespace ccminer {

void BlakeScan::prepare(const BlakeJob& job) {
    // No chain pairs BLAKE with another layout of header, so there the filter only passes every nonce on.
    const int zeros =
        job.header.layout() == kBitcoinLayout ? std::min(job.target.leading_zero_bits(), 32) : 0;
    rounds_ = job.rounds;
    args_.scan = scan_args(job.target);
    args_.header = words_of(job.header);
    args_.zero_bits = zeros == 0 ? 0 : ~0U << (32 - zeros);
    args_.midstate = (rounds_ == 8 ? blake_midstate<8> : blake_midstate<14>)(args_.header);
}

void BlakeScan::queue(const Launch& launch, NonceRange nonces, const HitLists& lists) const {
    launcher_.queue_scan(filter_(rounds_), blake_confirm(rounds_), launch, args_, nonces, lists);
}

KernelFit BlakeScan::fit(int rounds, unsigned warps) const {
    return launcher_.fit_of(filter_(rounds), warps);
}

}  // namespace ccminer
