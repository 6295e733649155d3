// Which launch configs fit a card, and which are likely to be fast. Needs no CUDA.
#pragma once

#include <functional>
#include <vector>

#include "gpu/gpu.h"

namespace ccminer {

struct CardLimits {
    GpuInfo gpu;
    std::uint64_t usable_bytes = 0;   ///< this worker's share of the free memory, less a reserve
    std::uint64_t texture_bytes = 0;  ///< the largest texture in the mode that was asked for
    /// How many such blocks a multiprocessor holds, by the compiled kernel's needs; 0 if it cannot launch.
    std::function<unsigned(const LaunchConfig&)> resident_blocks;
    int toolkit = 0;  ///< the major version of the build's CUDA
};

/// Everything it proposes keeps what the options fix, and fits.
class Planner {
public:
    /// Throws UsageError if the letter or its warp limit rules the request out.
    Planner(CardLimits card, const GpuOptions& options, const Pow& pow);

    [[nodiscard]] const Pow& pow() const { return pow_; }
    [[nodiscard]] const GpuOptions& options() const { return options_; }

    /// The letters that are open to choice, the default first. Without a host share kHostMemoryLetter has no
    /// advantage, so it is among them only if it was asked for.
    [[nodiscard]] std::vector<char> letters() const;
    /// Whether the options leave nothing to tune.
    [[nodiscard]] bool is_settled() const;

    /// What the options give, or else the first letter's computed config. Throws UsageError, with the limit
    /// and a config that fits. With `may_widen_gap`, a given geometry that is too large gets a wider gap
    /// instead.
    [[nodiscard]] LaunchConfig untuned(bool may_widen_gap = false) const;
    /// From occupancy and memory alone. Nothing if not even one warp fits.
    [[nodiscard]] std::optional<LaunchConfig> computed(char letter) const;
    /// What is worth measuring, or with `every` far more.
    [[nodiscard]] std::vector<LaunchConfig> alternatives(char letter, bool every) const;
    /// Where memory sets the geometry, the configs of the next narrower and wider gap.
    [[nodiscard]] std::vector<LaunchConfig> neighbours(const LaunchConfig& config) const;

    /// Whether --host-memory is given, and configs with a host share are worth measuring.
    [[nodiscard]] bool may_use_host_memory() const;
    /// As many hashes as fit with that share, at the gap that promises most. `slowness` is the time that such
    /// a hash was seen to take, over its estimate.
    [[nodiscard]] std::optional<LaunchConfig> with_host_share(HostShare share, double slowness = 1) const;
    /// Whether the host's memory would probably add a quarter or more to this config's rate.
    [[nodiscard]] bool wants_host_memory(const LaunchConfig& config) const;

    /// Whether the time between clean jobs has a say in the config. If not, options() has none.
    [[nodiscard]] bool chooses_hash_time() const;
    /// The hashes a second that are finished before a clean job cuts them short.
    [[nodiscard]] double useful_rate(const TuningTrial& trial) const;

    [[nodiscard]] bool fits(const LaunchConfig& config) const;
    [[nodiscard]] bool reads_texture(const LaunchConfig& config) const;
    /// Whether it has under a third of the warps that the computed config has at a time.
    [[nodiscard]] bool leaves_card_idle(const LaunchConfig& config) const;

    /// With at most a warp on each scheduler.
    [[nodiscard]] double estimated_hash_seconds(const LaunchConfig& config) const;

private:
    /// No card holds more warps on a multiprocessor.
    static constexpr unsigned kMaxResidentWarps = 64;
    /// Filter blocks do not all run equally fast. Several waves of short ones leave a short tail.
    static constexpr unsigned kFilterWaves = 8;

    [[nodiscard]] bool has_code(char letter) const;
    [[nodiscard]] bool fits_card(const LaunchConfig& config) const;
    [[nodiscard]] bool fits_memory(const LaunchConfig& config) const;
    [[nodiscard]] bool is_textured(char letter) const;
    [[nodiscard]] std::uint64_t one_warp_a_scheduler() const;
    [[nodiscard]] std::uint32_t given_gap() const;
    [[nodiscard]] std::uint64_t warps_in_memory(char letter, std::uint32_t gap, bool as_texture) const;
    [[nodiscard]] std::uint64_t warps_in_memory(char letter, std::uint32_t gap) const;
    [[nodiscard]] std::uint32_t gap_for(char letter, std::uint64_t warps) const;
    [[nodiscard]] std::uint32_t computed_gap(char letter) const;
    [[nodiscard]] std::optional<LaunchConfig> one_wave(char letter, std::uint32_t gap, unsigned warps_each,
                                                       unsigned block_warps) const;
    [[nodiscard]] std::optional<LaunchConfig> fullest(char letter, std::uint32_t gap) const;
    [[nodiscard]] std::optional<LaunchConfig> filter_config(char letter, unsigned warps,
                                                            unsigned waves) const;
    [[nodiscard]] bool is_short_of_memory() const;
    [[nodiscard]] std::optional<LaunchConfig> fullest_with(HostShare share, std::uint32_t gap) const;
    [[nodiscard]] LaunchConfig extended_into_host(LaunchConfig config) const;
    [[nodiscard]] std::optional<LaunchConfig> by_intensity() const;
    [[nodiscard]] LaunchConfig as_given(bool may_widen_gap) const;
    [[nodiscard]] std::vector<LaunchConfig> scrypt_alternatives(char letter, bool every) const;

    CardLimits card_;
    GpuOptions options_;
    Pow pow_;
    char letter_;
};

}  // namespace ccminer
