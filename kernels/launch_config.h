// Launch configs, as `-l` writes them: a kernel letter and a geometry. This file needs no CUDA.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device/warp_size.h"
#include "kernels/kernel_table.h"

namespace ccminer {

/// The warp schedulers of one multiprocessor. Each issues the instructions of its own warps.
constexpr unsigned kSchedulers = 4;
/// The most blocks in a launch config. Even with 32 warps in each, the thread numbers then fit into 30 bits.
constexpr std::uint32_t kMaxBlocks = 1 << 20;

[[nodiscard]] constexpr std::uint64_t divide_up(std::uint64_t dividend, std::uint64_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

/// The size of a launch's grid: the B and W of `-l BxW`.
struct Geometry {
    std::uint32_t blocks = 0;
    std::uint32_t warps = 0;  ///< in a block

    [[nodiscard]] constexpr std::uint64_t total_warps() const { return std::uint64_t{blocks} * warps; }
    [[nodiscard]] constexpr std::uint64_t threads() const { return total_warps() * kWarpSize; }
    bool operator==(const Geometry&) const = default;
};

/// One item of `-l`. What it leaves open is tuned or computed.
struct LaunchRequest {
    std::optional<char> letter;  ///< never an alias
    std::optional<Geometry> geometry;

    /// Returns a text such as "auto", "K", "32x8" or "K32x8".
    [[nodiscard]] std::string text() const;
    bool operator==(const LaunchRequest&) const = default;
};

/// Reads the comma-separated list of `-l`. Throws UsageError, whose message includes an example of a valid
/// item.
[[nodiscard]] std::vector<LaunchRequest> parse_launch_list(std::string_view text);

/// Returns the kernel that serves the request on such a card. Throws UsageError if the request is past one of
/// that kernel's limits. The message names the limit and a config that fits.
const KernelTraits& check_launch_request(const LaunchRequest& request, ComputeCapability card,
                                         const Pow& pow);

/// `-C`: how a scrypt reads its scratchpad.
enum class TextureMode { off = 0, linear = 1, pitched = 2 };

/// The fraction of each scratchpad that lies in the host's memory, and the memory that it may take there.
struct HostRowFraction {
    static constexpr std::uint32_t kWhole = 1024;

    /// The host keeps the rows of the last `parts` / kWhole of the fill phase's steps. Zero means none.
    std::uint32_t parts = 0;
    /// The host's memory for all hashes together. The host's rows get the narrowest lookup gap that fits into
    /// it.
    std::uint64_t bytes = 0;

    bool operator==(const HostRowFraction&) const = default;
};

/// Everything that decides how a function is launched.
struct LaunchConfig {
    char letter = 0;
    Geometry geometry;
    std::uint32_t lookup_gap = 1;  ///< for the rows on the card
    HostRowFraction host{};

    /// Returns a text such as "K32x8".
    [[nodiscard]] std::string text() const;
    /// Returns the options that select this config: "-l K32x8", and "-L 2" or "--host-memory 8192M" where
    /// they apply.
    [[nodiscard]] std::string options() const;
    bool operator==(const LaunchConfig&) const = default;
};

}  // namespace ccminer
