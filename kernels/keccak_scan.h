// The host's side of a Keccak scan. A subclass of KernelInterface holds one of these two classes, and gives
// it the filter kernel to launch. Their three methods are the bodies of prepare_keccak256, do_keccak256 and
// inspect_keccak256.
#pragma once

#include <array>
#include <tuple>

#include "keccak/device.h"
#include "kernels/derived_on_card.h"
#include "kernels/kernel_interface.h"

namespace ccminer {

/// Runs a conventional filter, which has one hash in each thread. It needs only the job's plan
/// (keccak/plan.h).
class KeccakScan {
public:
    KeccakScan(const Launcher& launcher, KeccakFilterChoice& filter) : launcher_(launcher), filter_(filter) {}

    void prepare(const KeccakJob& job);
    void queue(const Launch& launch, NonceRange nonces, const HitLists& lists) const;
    [[nodiscard]] KernelFit fit(unsigned warps) const;

private:
    friend class SlicedKeccakScan;

    const Launcher& launcher_;
    KeccakFilterChoice& filter_;
    KeccakArgs args_{};
    // Most tasks have the same passes and alternatives as the one before, and then nothing is copied.
    DerivedOnCard<std::vector<KeccakPass>, KeccakPass> passes_;
    DerivedOnCard<std::vector<LanePattern>, LanePattern> alternatives_;
};

/// Returns the fewest nonces for which a scan that may stop at its first candidate (Task::may_stop_early)
/// uses the bit-sliced filter. That filter needs its tables computed first, and can stop only between runs of
/// 1024 nonces. So the conventional filter answers sooner, unless there are six runs for each of the 24
/// groups of threads that a multiprocessor holds.
[[nodiscard]] constexpr std::uint32_t min_sliced_short_scan(unsigned multiprocessors) {
    return 6 * 24 * kRunNonces * multiprocessors;
}

/// Runs a bit-sliced filter. Besides the plan, that needs tables to step from nonce to nonce
/// (keccak/sliced_tables.h).
class SlicedKeccakScan {
public:
    SlicedKeccakScan(const Launcher& launcher, KeccakFilterChoice& filter)
        : plain_(launcher, keccak_funnel_filter), filter_(filter) {}

    void prepare(const KeccakJob& job) { plain_.prepare(job); }
    void queue(const Launch& launch, NonceRange nonces, const HitLists& lists);
    [[nodiscard]] KernelFit fit(unsigned warps) const;

private:
    /// All that the tables depend on: a KeccakSearch's `start`, `nonce_mask` and `nonce_rotation`.
    using FirstBlock =
        std::tuple<std::array<std::uint64_t, 25>, std::array<std::uint64_t, kRateLanes>, std::uint32_t>;

    /// Returns the filter's arguments, after bringing the tables on the card up to date with the job.
    [[nodiscard]] KeccakArgs args_with_tables(cudaStream_t stream);

    KeccakScan plain_;  ///< It holds the plan, and runs the shortest searches.
    KeccakFilterChoice& filter_;
    RunShape shape_;
    std::uint32_t alternative_lanes_ = 0;
    DerivedOnCard<FirstBlock, SlicedTables> tables_;
    DerivedOnCard<std::vector<KeccakPass>, SlicedPass> passes_;
    DerivedOnCard<std::vector<LanePattern>, SlicedAlternatives> alternatives_;
};

}  // namespace ccminer
