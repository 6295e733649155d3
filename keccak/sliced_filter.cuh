// The bit-sliced Keccak-256 nonce scan. A conventional round is 122 logic instructions and 58 shifts, all on
// the ALU; sliced, the shifts become shuffles on another pipe. Each group of threads hashes 32 nonces at
// once.
//
// Four bits a thread need 46 shuffles a round for each hash and some 160 registers; two bits need 52 and 105.
#pragma once

#include "keccak/sliced_rounds.cuh"

namespace ccminer {

template <int Bits, int MaxThreads>
__global__ void __launch_bounds__(MaxThreads) keccak_sliced_filter(const FilterArgs args) {
    using Lane = SlicedLane<Bits>;
    constexpr unsigned kNoncesEach = 32 / Lane::kThreads;
    const ScanArgs& scan = args.scan;

    auto& table = *reinterpret_cast<SlicedTable<Bits>*>(block_shared());
    if (__any_sync(kAllLanes, threadIdx.x == 0)) table.fill(args);
    __syncthreads();

    const std::uint32_t skipped = scan.first_nonce % 32;
    // The loop's bounds are the block's, which lets the compiler see that the shuffles never diverge.
    CCM_UNROLL_BY(1)
    for (std::uint32_t offset = blockIdx.x * blockDim.x * kNoncesEach; offset < skipped + scan.nonce_count;
         offset += thread_count() * kNoncesEach) {
        const std::uint32_t first = scan.first_nonce - skipped + offset + threadIdx.x / Lane::kThreads * 32;
        Lane state[25];
        first_sliced_round(state, table, first);
        append_sliced<Bits>(scan, first, sliced_misses<1, 3>(state, table));
    }
}

}  // namespace ccminer
