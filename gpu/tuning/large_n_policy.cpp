#include "gpu/tuning/large_n_policy.h"

#include <algorithm>
#include <cmath>

#include "gpu/tuning/footprint.h"
#include "gpu/tuning/useful_work.h"

namespace ccminer {
namespace {

/// The clock cycles of one BlockMix and its bookkeeping, when a warp has a scheduler to itself. They were
/// measured on Hopper, with one thread for each hash and with four. Cards before Volta have longer latencies,
/// so the first number is used for all their kernels.
constexpr double kMixCycles = 1450;
constexpr double kQuadMixCycles = 930;
/// The turns that a hash waits for each row when some rows cross the bus, as long as the bus is not full.
constexpr double kHostWaitTurns = 6;
/// More warps on a scheduler only slow each other down, so more hashes gain nothing.
constexpr unsigned kUsefulWarpsPerScheduler = 3;
/// The rows a second that crossed the one bus where this was measured, which was PCIe 5.0 x16.
constexpr double kBusRowsPerSecond = 35e6;

}  // namespace

// Each of the N steps takes one mix to fill its row and one to use it. Between the two come the wait for the
// stored row, and the mixes that lead from it to the wanted one. Those are gap - 1 in lockstep, and on
// average half as many if the kernel is staggered.
double LargeNPolicy::estimated_hash_seconds(const LaunchConfig& config) const {
    const std::uint32_t n = card_.pow().n;
    const KernelTraits& kernel = *find_kernel(config.letter);
    const Footprint each(card_.pow(), config);
    const double gap = std::lerp(config.lookup_gap, each.host_gap, static_cast<double>(each.host_steps) / n);
    const double wait = each.host_steps != 0 ? kHostWaitTurns : 1;
    const double mixes = 2 + wait + (kernel.is_staggered ? (gap - 1) / 2 : gap - 1);
    const double cycles =
        kernel.threads_per_hash == 4 && card_.gpu().capability.major >= 7 ? kQuadMixCycles : kMixCycles;
    return n * mixes * cycles / (1e6 * std::max(card_.gpu().clock_mhz, 1U));
}

double LargeNPolicy::useful_rate(const TuningTrial& trial) const {
    return trial.hashes_per_second * finished_fraction(trial.seconds_per_launch, options_.pace.mean);
}

std::uint32_t LargeNPolicy::given_gap() const {
    return card_.pow().is_scrypt() ? std::min(options_.lookup_gap.value_or(1), card_.pow().n) : 1;
}

// Doubling the gap makes room for twice the hashes, and makes each a little less than twice as slow. So a
// wider gap raises the rate for as long as the new hashes find idle schedulers.
std::uint32_t LargeNPolicy::computed_gap(char letter) const {
    if (options_.lookup_gap) return given_gap();
    const KernelTraits& kernel = *find_kernel(letter);
    // This many warps give every scheduler 32 hashes, which keep its pipes about full.
    const std::uint64_t busy = card_.schedulers() * kernel.threads_per_hash;

    // Folded rows cost so little that they also pay for a second warp, which runs while the first waits for
    // memory.
    const std::uint32_t twice_as_busy = card_.gap_for(letter, 2 * busy);
    if (kernel.folds_rows && twice_as_busy <= kFoldedGap) return twice_as_busy;

    // Other gaps cost more, so this starts from the gap that fits three quarters of those warps. It narrows
    // the gap while a hash is past the latency cap, or while that does not lower the useful rate.
    const auto seconds = [&](std::uint32_t gap) { return estimated_hash_seconds({letter, {}, gap}); };
    // The number of hashes is proportional to the gap, and only the ratio of two rates matters.
    const auto rate = [&](std::uint32_t gap) { return useful_rate({{}, gap / seconds(gap), seconds(gap)}); };
    const std::uint32_t narrowest = card_.gap_for(letter, 1);
    std::uint32_t gap = card_.gap_for(letter, busy * 3 / 4);
    while (gap > narrowest && (seconds(gap) > options_.max_hash_seconds || rate(gap - 1) >= rate(gap)))
        gap -= 1 + gap / 256;
    return std::max(gap, narrowest);
}

bool LargeNPolicy::is_short_of_memory() const {
    if (!hashes_slowly(card_.pow()) || card_.gpu().is_integrated || !card_.has_code(kHostMemoryLetter))
        return false;
    return card_.warps_in_memory(kHostMemoryLetter, computed_gap(kHostMemoryLetter)) < 2 * card_.schedulers();
}

bool LargeNPolicy::wants_host_memory(const LaunchConfig& config) const {
    if (!is_short_of_memory()) return false;
    const double rows_per_second =
        static_cast<double>(scrypt_hashes(config)) * card_.pow().n / estimated_hash_seconds(config);
    return rows_per_second < 4 * kBusRowsPerSecond;
}

std::optional<LaunchConfig> LargeNPolicy::fullest_with(HostRowFraction host, std::uint32_t gap) const {
    LaunchConfig config{kHostMemoryLetter, {1, 1}, gap, host};
    const std::uint64_t warps =
        card_.limits().usable_bytes / (scrypt_hashes(config) * Footprint(card_.pow(), config).card_bytes);
    config.geometry.blocks =
        static_cast<std::uint32_t>(std::min(warps, kUsefulWarpsPerScheduler * card_.schedulers()));
    return warps != 0 && card_.fits_memory(config) ? std::optional(config) : std::nullopt;
}

std::optional<LaunchConfig> LargeNPolicy::best_with(HostRowFraction host, double slowness) const {
    if (options_.lookup_gap) return fullest_with(host, given_gap());
    std::optional<LaunchConfig> best;
    double best_rate = 0;
    for (std::uint64_t gap = 1; gap <= card_.pow().n; gap += 1 + gap / 64) {
        const std::optional<LaunchConfig> config = fullest_with(host, static_cast<std::uint32_t>(gap));
        if (!config) continue;
        const double seconds = slowness * estimated_hash_seconds(*config);
        if (best && seconds > options_.max_hash_seconds) break;
        const double rate =
            useful_rate({*config, static_cast<double>(scrypt_hashes(*config)) / seconds, seconds});
        if (rate < best_rate) continue;
        best = config;
        best_rate = rate;
    }
    return best;
}

LaunchConfig LargeNPolicy::extended_into_host(LaunchConfig config) const {
    config.host.bytes = options_.host_bytes;
    while (!card_.fits_memory(config) && config.host.parts < HostRowFraction::kWhole - 1) ++config.host.parts;
    return config;
}

}  // namespace ccminer
