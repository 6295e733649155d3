#include "kernels/blake_scan.h"

#include <algorithm>

#include "blake/midstate.h"

namespace ccminer {

void BlakeScan::prepare(const BlakeJob& job) {
    // The filter assumes Bitcoin's 80-byte header, since no chain uses BLAKE with another layout. For any
    // other layout it compares no bits, so every nonce is a candidate and the confirm kernel does all the
    // work.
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
