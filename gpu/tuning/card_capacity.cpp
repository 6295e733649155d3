#include "gpu/tuning/card_capacity.h"

#include <algorithm>

#include "gpu/tuning/footprint.h"

namespace ccminer {
namespace {

/// This many hashes on each multiprocessor use all of the memory's bandwidth.
constexpr unsigned kSaturatingHashes = 512;

/// Returns how much of the card's memory the worker's scratchpads may take.
std::uint64_t allowed_bytes(const CardLimits& card, const GpuOptions& options, const Pow& pow) {
    // An integrated GPU's memory is also the host's, where each thread that rechecks a hit needs a whole
    // scratchpad. Together those take up to 2 GiB, unless a single one is larger.
    const std::uint64_t scratchpad = kScryptRowBytes * pow.n;
    const std::uint64_t recheck =
        card.gpu.is_integrated ? std::max(scratchpad, std::min(16 * scratchpad, std::uint64_t{2} << 30)) : 0;
    return std::min(card.usable_bytes - std::min(recheck, card.usable_bytes),
                    options.max_bytes.value_or(UINT64_MAX) / options.workers_on_card);
}

}  // namespace

CardCapacity::CardCapacity(CardLimits card, const GpuOptions& options, const Pow& pow)
    : card_(std::move(card)), pow_(pow), texture_(options.texture), host_bytes_(options.host_bytes) {
    card_.usable_bytes = allowed_bytes(card_, options, pow);
}

bool CardCapacity::can_launch(const LaunchConfig& config) const {
    const KernelTraits* kernel = find_kernel(config.letter);
    return kernel != nullptr && kernel->runs_on(card_.gpu.capability) &&
           config.geometry.warps <= kernel->max_warps && card_.resident_blocks(config) != 0;
}

bool CardCapacity::fits_memory(const LaunchConfig& config) const {
    const Footprint each(pow_, config);
    const std::uint64_t hashes = scrypt_hashes(config);
    return each.card_bytes <= card_.usable_bytes / hashes && each.host_bytes <= config.host.bytes / hashes &&
           config.host.bytes <= host_bytes_;
}

bool CardCapacity::fits(const LaunchConfig& config) const {
    return can_launch(config) && (!pow_.is_scrypt() || fits_memory(config));
}

bool CardCapacity::wants_texture(char letter) const {
    return texture_ != TextureMode::off && pow_.is_scrypt() && find_kernel(letter)->reads_textures;
}

bool CardCapacity::reads_texture(const LaunchConfig& config) const {
    return wants_texture(config.letter) &&
           config.geometry.total_warps() <= warps_in_memory(config.letter, config.lookup_gap);
}

std::uint64_t CardCapacity::warps_in_memory(char letter, std::uint32_t gap) const {
    const Footprint each(pow_, gap);
    std::uint64_t hashes = card_.usable_bytes / each.card_bytes;
    if (wants_texture(letter)) hashes = std::min(hashes, card_.texture_bytes / each.scratchpad_bytes);
    return hashes / hashes_per_warp(letter);
}

std::uint32_t CardCapacity::gap_for(char letter, std::uint64_t warps) const {
    std::uint32_t low = 1;
    std::uint32_t high = pow_.n;
    while (low < high) {
        const std::uint32_t middle = low + (high - low) / 2;
        if (warps_in_memory(letter, middle) >= warps) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

std::optional<LaunchConfig> CardCapacity::one_wave(char letter, std::uint32_t gap, unsigned warps_each,
                                                   unsigned block_warps) const {
    if (warps_each % block_warps != 0) return std::nullopt;
    const unsigned blocks_each = warps_each / block_warps;
    const LaunchConfig config{letter, {card_.gpu.multiprocessors * blocks_each, block_warps}, gap};
    if (config.geometry.total_warps() > warps_in_memory(letter, gap) || !fits(config)) return std::nullopt;
    return card_.resident_blocks(config) >= blocks_each ? std::optional(config) : std::nullopt;
}

std::optional<LaunchConfig> CardCapacity::fullest(char letter, std::uint32_t gap) const {
    const auto useful =
        std::min<unsigned>(kSaturatingHashes / hashes_per_warp(letter), kMaxResidentWarps / 2);
    for (unsigned each = useful; each > 0; each -= kSchedulers) {
        for (unsigned block = each; block > 0; block -= kSchedulers) {
            if (const auto config = one_wave(letter, gap, each, block)) return config;
        }
    }
    const auto warps = static_cast<std::uint32_t>(std::min(warps_in_memory(letter, gap), schedulers()));
    const LaunchConfig config{letter, {warps, 1}, gap};
    return warps != 0 && fits(config) ? std::optional(config) : std::nullopt;
}

std::optional<LaunchConfig> CardCapacity::filter_config(char letter, unsigned block_warps,
                                                        unsigned waves) const {
    LaunchConfig config{letter, {1, block_warps}, 1};
    if (!fits(config)) return std::nullopt;
    config.geometry.blocks = card_.gpu.multiprocessors * card_.resident_blocks(config) * waves;
    return config;
}

}  // namespace ccminer
