// The configs whose scratchpads extend into the host's memory.
//
// If the host keeps the rows of a share p of the steps, the card has room for 1 / (1 - p) times the hashes at
// the same gap. But the same share of all reads then crosses the bus, whose limit only measuring can find.
#include <algorithm>

#include "gpu/tuning/footprint.h"
#include "gpu/tuning/planner.h"
#include "gpu/tuning/useful_work.h"

namespace ccminer {
namespace {

/// With more warps on a scheduler each is slower by as much, and more hashes gain nothing.
constexpr unsigned kUsefulWarpsAScheduler = 3;
/// The rows a second that crossed the one bus where it was measured, PCIe 5.0 x16.
constexpr double kBusRowsPerSecond = 35e6;

}  // namespace

/// Whether the card's own memory leaves room on its schedulers, for a kernel that can use the host's.
bool Planner::is_short_of_memory() const {
    if (!hashes_slowly(pow_) || card_.gpu.is_integrated || !has_code(kHostMemoryLetter)) return false;
    return warps_in_memory(kHostMemoryLetter, computed_gap(kHostMemoryLetter)) < 2 * one_warp_a_scheduler();
}

bool Planner::may_use_host_memory() const {
    return options_.host_bytes != 0 &&
           options_.launch.letter.value_or(kHostMemoryLetter) == kHostMemoryLetter &&
           options_.texture == TextureMode::off && !is_settled() && is_short_of_memory();
}

bool Planner::wants_host_memory(const LaunchConfig& config) const {
    if (!is_short_of_memory()) return false;
    const double rows_per_second =
        static_cast<double>(scrypt_hashes(config)) * pow_.n / estimated_hash_seconds(config);
    return rows_per_second < 4 * kBusRowsPerSecond;
}

std::optional<LaunchConfig> Planner::fullest_with(HostShare share, std::uint32_t gap) const {
    LaunchConfig config{kHostMemoryLetter, {1, 1}, gap, share};
    const std::uint64_t warps =
        card_.usable_bytes / (scrypt_hashes(config) * Footprint(pow_, config).card_bytes);
    config.geometry.blocks =
        static_cast<std::uint32_t>(std::min(warps, kUsefulWarpsAScheduler * one_warp_a_scheduler()));
    return warps != 0 && fits_memory(config) ? std::optional(config) : std::nullopt;
}

std::optional<LaunchConfig> Planner::with_host_share(HostShare share, double slowness) const {
    if (options_.lookup_gap) return fullest_with(share, given_gap());
    std::optional<LaunchConfig> best;
    double best_rate = 0;
    for (std::uint64_t gap = 1; gap <= pow_.n; gap += 1 + gap / 64) {
        const std::optional<LaunchConfig> config = fullest_with(share, static_cast<std::uint32_t>(gap));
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

/// Gives the host the smallest share with which the rest fits the card, or the largest if there is none.
LaunchConfig Planner::extended_into_host(LaunchConfig config) const {
    config.host.bytes = options_.host_bytes;
    while (!fits_memory(config) && config.host.parts < HostShare::kWhole - 1) ++config.host.parts;
    return config;
}

}  // namespace ccminer
