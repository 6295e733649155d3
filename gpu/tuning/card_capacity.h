// Which launch configs fit a card's memory and multiprocessors. This file needs no CUDA.
#pragma once

#include <functional>

#include "gpu/gpu.h"

namespace ccminer {

/// What planning needs to know about a card. Tests make these up, and card_limits() reads a real card's.
struct CardLimits {
    GpuInfo gpu;
    std::uint64_t usable_bytes = 0;   ///< this worker's part of the free memory, less a reserve
    std::uint64_t texture_bytes = 0;  ///< the largest texture in the mode that was asked for
    /// Returns how many of the config's blocks a multiprocessor runs at once, or 0 if it cannot launch.
    std::function<unsigned(const LaunchConfig&)> resident_blocks;
    int toolkit = 0;  ///< the major version of the build's CUDA
};

/// No card runs more warps on a multiprocessor at once.
constexpr unsigned kMaxResidentWarps = 64;

/// Says what fits one card for one function, within the memory that the options allow. A "wave" is as many
/// blocks as the card runs at once. The methods that return a config return std::nullopt if it does not fit.
class CardCapacity {
public:
    CardCapacity(CardLimits card, const GpuOptions& options, const Pow& pow);

    /// Returns the limits, with `usable_bytes` lowered to what the options allow.
    [[nodiscard]] const CardLimits& limits() const { return card_; }
    [[nodiscard]] const GpuInfo& gpu() const { return card_.gpu; }
    [[nodiscard]] const Pow& pow() const { return pow_; }
    /// Returns the number of warp schedulers on the whole card.
    [[nodiscard]] std::uint64_t schedulers() const {
        return std::uint64_t{card_.gpu.multiprocessors} * kSchedulers;
    }

    /// Returns whether the card can run the letter, and the build has code for it.
    [[nodiscard]] bool has_code(char letter) const { return can_launch({letter, {1, 1}, 1}); }
    /// Returns whether that is so, and one block also has the registers and shared memory that it needs.
    [[nodiscard]] bool can_launch(const LaunchConfig& config) const;
    /// Returns whether a scrypt's scratchpads fit the card's memory and --host-memory.
    [[nodiscard]] bool fits_memory(const LaunchConfig& config) const;
    [[nodiscard]] bool fits(const LaunchConfig& config) const;

    /// Returns whether -C asks for a texture and the letter can read one.
    [[nodiscard]] bool wants_texture(char letter) const;
    /// Returns whether that is so, and the config's scratchpads are also within the texture limit.
    [[nodiscard]] bool reads_texture(const LaunchConfig& config) const;

    /// Returns how many warps' scratchpads fit the card's memory, and the texture if one is wanted.
    [[nodiscard]] std::uint64_t warps_in_memory(char letter, std::uint32_t gap) const;
    /// Returns the narrowest lookup gap at which that many warps fit, or N if they never do.
    [[nodiscard]] std::uint32_t gap_for(char letter, std::uint64_t warps) const;

    /// Returns a scrypt's config that runs `warps_each` warps on every multiprocessor, all at once.
    [[nodiscard]] std::optional<LaunchConfig> one_wave(char letter, std::uint32_t gap, unsigned warps_each,
                                                       unsigned block_warps) const;
    /// Returns a scrypt's config with as many warps as are useful and fit. If there is at least one for each
    /// scheduler, all schedulers get the same number.
    [[nodiscard]] std::optional<LaunchConfig> fullest(char letter, std::uint32_t gap) const;
    /// Returns a config for Keccak or BLAKE with that many waves of blocks.
    [[nodiscard]] std::optional<LaunchConfig> filter_config(char letter, unsigned block_warps,
                                                            unsigned waves) const;

private:
    CardLimits card_;
    Pow pow_;
    TextureMode texture_;
    std::uint64_t host_bytes_;
};

}  // namespace ccminer
