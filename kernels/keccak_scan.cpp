#include "kernels/keccak_scan.h"

#include <algorithm>

namespace ccminer {

void KeccakScan::prepare(const KeccakJob& job) {
    const KeccakPass* const uploaded_passes = args_.search.passes;
    args_.scan = scan_args(job.test.target);
    args_.search = plan_search(job.recipe, job.message, job.test);
    args_.search.passes = uploaded_passes;
    args_.is_big_endian = job.test.order == ByteOrder::big_endian;
    if (uploaded_ && uploaded_->first == job.recipe && uploaded_->second == job.message) return;

    uploaded_.reset();
    upload(args_, plan_passes(job.recipe, job.message), job.stream);
    uploaded_.emplace(job.recipe, job.message);
}

void KeccakScan::queue(const Launch& launch, NonceRange nonces, const HitLists& lists) const {
    launcher_.queue_scan(filter_for(launch.geometry.warps), keccak_confirm(), launch, args_, nonces, lists);
}

KernelFit KeccakScan::fit(unsigned warps) const {
    return launcher_.fit_of(filter_for(warps), warps);
}

void KeccakScan::upload(KeccakArgs& args, std::span<const KeccakPass> passes, cudaStream_t stream) {
    args.search.passes = passes_.assign(passes, stream);
}

void SlicedKeccakScan::upload(KeccakArgs& args, std::span<const KeccakPass> passes, cudaStream_t stream) {
    KeccakScan::upload(args, passes, stream);
    std::vector<SlicedPass> sliced_passes(passes.size() - 1);  // The last pass has no block to absorb.
    std::transform(passes.begin(), passes.end() - 1, sliced_passes.begin(), spread_pass);
    std::vector<SlicedTables> tables(1);
    args.shape = plan_runs(args.search);
    fill_sliced_tables(tables[0], args.search, args.shape);

    args.pass_count = static_cast<std::uint32_t>(passes.size());
    args.sliced_passes = sliced_passes_.assign(sliced_passes, stream);
    args.tables = tables_.assign(tables, stream);
}

}  // namespace ccminer
