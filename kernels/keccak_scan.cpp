#include "kernels/keccak_scan.h"

#include <algorithm>
#include <functional>

namespace ccminer {
namespace {

KernelEntry<KeccakArgs> filter_for(const Launcher& launcher, KeccakFilterChoice& filter, unsigned warps) {
    return filter({warps, launcher.max_shared_bytes()});
}

/// Returns the launch with so many blocks that no thread has to loop. A scan that may stop early should hash
/// its nonces in ascending order, and warps that loop over a range drift far apart. The card starts blocks in
/// order, and those that start after the first candidate was found end at once.
Launch in_order(Launch launch, std::uint64_t threads) {
    launch.geometry = geometry_for(threads, launch.geometry.warps);
    return launch;
}

/// Returns the passes in bit-sliced form, except for the last, which has no block to absorb.
std::vector<SlicedPass> spread_passes(const std::vector<KeccakPass>& passes) {
    std::vector<SlicedPass> spread(passes.size() - 1);
    std::transform(passes.begin(), passes.end() - 1, spread.begin(), spread_pass);
    return spread;
}

}  // namespace

void KeccakScan::prepare(const KeccakJob& job) {
    args_.scan = scan_args(job.condition.target);
    args_.is_big_endian = job.condition.order == ByteOrder::big_endian;
    args_.search = plan_search(job.recipe, job.message, job.condition);
    args_.search.passes = passes_.update(plan_passes(job.recipe, job.message), std::identity(), job.stream);
    args_.search.filter.alternatives =
        alternatives_.update(plan_alternatives(job.condition), std::identity(), job.stream);
}

void KeccakScan::queue(const Launch& launch, NonceRange nonces, const HitLists& lists) const {
    launcher_.queue_scan(filter_for(launcher_, filter_, launch.geometry.warps), keccak_confirm(),
                         lists.first_candidate != nullptr ? in_order(launch, nonces.count) : launch, args_,
                         nonces, lists);
}

KernelFit KeccakScan::fit(unsigned warps) const {
    return launcher_.fit_of(filter_for(launcher_, filter_, warps), warps);
}

void SlicedKeccakScan::queue(const Launch& launch, NonceRange nonces, const HitLists& lists) {
    const Launcher& launcher = plain_.launcher_;
    const bool may_stop_early = lists.first_candidate != nullptr;
    if (may_stop_early && nonces.count < min_sliced_short_scan(launcher.multiprocessors())) {
        plain_.queue(launch, nonces, lists);
        return;
    }
    // The filter widens the range by up to one span at each end.
    const std::uint64_t runs = divide_up(nonces.count + (2 << kRunBitsEnd), kRunNonces);
    launcher.queue_scan(filter_for(launcher, filter_, launch.geometry.warps), keccak_confirm(),
                        may_stop_early ? in_order(launch, runs * kRunThreads) : launch,
                        args_with_tables(launch.stream), nonces, lists);
}

KernelFit SlicedKeccakScan::fit(unsigned warps) const {
    return plain_.launcher_.fit_of(filter_for(plain_.launcher_, filter_, warps), warps);
}

KeccakArgs SlicedKeccakScan::args_with_tables(cudaStream_t stream) {
    KeccakArgs args = plain_.args_;
    const KeccakSearch& search = args.search;
    const auto make_tables = [&](const FirstBlock&) {
        std::vector<SlicedTables> tables(1);
        shape_ = plan_runs(search);
        fill_sliced_tables(tables[0], search, shape_);
        return tables;
    };
    const auto make_alternatives = [&](const std::vector<LanePattern>& patterns) {
        alternative_lanes_ = lanes_worth_comparing(patterns);
        return spread_alternatives(patterns);
    };
    const FirstBlock first_block{std::to_array(search.start), std::to_array(search.nonce_mask),
                                 search.nonce_rotation};
    args.tables = tables_.update(first_block, make_tables, stream);
    args.shape = shape_;
    args.sliced_passes = passes_.update(plain_.passes_.source(), spread_passes, stream);
    args.pass_count = static_cast<std::uint32_t>(passes_.source().size());
    args.sliced_alternatives = alternatives_.update(plain_.alternatives_.source(), make_alternatives, stream);
    args.alternative_lanes = alternative_lanes_;
    return args;
}

}  // namespace ccminer
