// A Keccak search over a range of nonces, a nonce in each lane.
#pragma once

#include "cpu/simd/path.h"
#include "cpu/simd/vector.h"
#include "keccak/search.h"

namespace ccminer::simd {

template <class Isa>
[[gnu::flatten]] std::size_t filter_keccak(const KeccakSearch& search, NonceBatch batch) {
    using V = Vector<Isa, std::uint64_t>;
    std::size_t found = 0;
    for (std::uint32_t done = 0; done < batch.count; done += V::kLanes) {
        KeccakDigest<V> digest;
        search_digest(digest, search, V::lane_numbers() + (batch.first + done));
        const V misses = filter_misses(digest, search.filter);
        // One half of each lane is enough to see that none of them is zero.
        const V folded = misses | rotl64<32>(misses);
        if (!any_at_most(folded.template as<std::uint32_t>(), 0)) [[likely]]
            continue;
        for (std::uint32_t lane = 0; lane < V::kLanes && done + lane < batch.count; ++lane) {
            if (misses.raw[lane] == 0) batch.candidates[found++] = batch.first + done + lane;
        }
    }
    return found;
}

}  // namespace ccminer::simd
