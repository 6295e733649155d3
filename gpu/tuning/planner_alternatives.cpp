// The configs that autotune measures beside the computed ones.
#include <algorithm>

#include "gpu/tuning/planner.h"

namespace ccminer {
namespace {

void add_new(std::vector<LaunchConfig>& configs, const std::optional<LaunchConfig>& config) {
    if (config && std::find(configs.begin(), configs.end(), *config) == configs.end())
        configs.push_back(*config);
}

}  // namespace

std::vector<LaunchConfig> Planner::scrypt_alternatives(char letter, bool every) const {
    std::vector<LaunchConfig> configs;
    const auto is_timely = [&](std::uint32_t gap) {
        return options_.lookup_gap ||
               estimated_hash_seconds({letter, {}, gap}) < 1.25 * options_.max_hash_seconds;
    };
    const unsigned max_each =
        find_kernel(letter)->threads_per_hash == 1 ? kMaxResidentWarps / 2 : kMaxResidentWarps;
    const unsigned step = every ? 2 : kSchedulers;
    for (unsigned each = step; each <= max_each; each += step) {
        const std::uint64_t warps = std::uint64_t{each} * card_.gpu.multiprocessors;
        const std::uint32_t gap = options_.lookup_gap ? given_gap() : gap_for(letter, warps);
        if (!is_timely(gap)) break;
        for (unsigned block = each; block > 0; --block) {
            if (every || block == each || block == kSchedulers)
                add_new(configs, one_wave(letter, gap, each, block));
        }
    }
    if (options_.lookup_gap) return configs;
    // The gaps at which memory holds less than a warp for each scheduler.
    const std::uint32_t widest = gap_for(letter, one_warp_a_scheduler());
    for (std::uint32_t gap = gap_for(letter, 1); gap < widest && is_timely(gap);
         gap += 1 + gap / (every ? 32 : 2)) {
        add_new(configs, fullest(letter, gap));
    }
    return configs;
}

std::vector<LaunchConfig> Planner::alternatives(char letter, bool every) const {
    if (is_settled()) return {};
    if (pow_.is_scrypt()) return scrypt_alternatives(letter, every);
    std::vector<LaunchConfig> configs;
    for (unsigned warps = 1; warps <= find_kernel(letter)->max_warps; ++warps) {
        if (!every && warps % kSchedulers != 0) continue;
        for (const unsigned waves : {1U, kFilterWaves / 2, kFilterWaves, 4 * kFilterWaves})
            add_new(configs, filter_config(letter, warps, waves));
    }
    return configs;
}

std::vector<LaunchConfig> Planner::neighbours(const LaunchConfig& config) const {
    std::vector<LaunchConfig> configs;
    if (!pow_.is_scrypt() || options_.lookup_gap || is_settled() || config.lookup_gap == 1) return configs;
    for (const std::uint32_t gap : {config.lookup_gap - 1, std::min(config.lookup_gap + 1, pow_.n)})
        add_new(configs,
                config.host.parts != 0 ? fullest_with(config.host, gap) : fullest(config.letter, gap));
    return configs;
}

}  // namespace ccminer
