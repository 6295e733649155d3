// The confirm kernel, which follows every filter kernel and checks its candidates in full.
#pragma once

#include "device/scan.cuh"

namespace ccminer {

/// Lists the candidates for which `Exact::is_hit` is true. If the filter found more candidates than its list
/// holds, their count is reported as the count of hits, so that the host sees the overflow.
template <class Exact, class FilterArgs>
__global__ void confirm(const ConfirmArgs<FilterArgs> args) {
    const NonceList& hits = args.filter.scan.found;
    const std::uint32_t count = *args.candidates.count;
    if (count > args.candidates.capacity) {
        if (thread_index() == 0) *hits.count = count;
        return;
    }
    for (std::uint32_t i = thread_index(); i < count; i += thread_count()) {
        const std::uint32_t nonce = args.candidates.nonces[i];
        if (Exact::is_hit(args.filter, nonce)) append(hits, nonce);
    }
}

}  // namespace ccminer
