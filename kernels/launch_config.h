// `-l`: a kernel letter and a geometry. Needs no CUDA.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/kernel_table.h"

namespace ccminer {

constexpr unsigned kWarpSize = 32;
/// Each multiprocessor deals its warps out to this many schedulers.
constexpr unsigned kSchedulers = 4;
/// With 32 warps each, this many blocks still number their threads in 30 bits.
constexpr std::uint32_t kMaxBlocks = 1 << 20;

[[nodiscard]] constexpr std::uint64_t divide_up(std::uint64_t dividend, std::uint64_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

/// The B and W of `BxW`.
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

    /// "auto", "K", "32x8" or "K32x8".
    [[nodiscard]] std::string text() const;
    bool operator==(const LaunchRequest&) const = default;
};

/// Reads a comma-separated list. Throws UsageError, with a config that would do.
[[nodiscard]] std::vector<LaunchRequest> parse_launch_list(std::string_view text);

/// The kernel that serves the request on such a card, if its limits allow. Otherwise throws UsageError,
/// with the limit and a config that fits.
const KernelTraits& check_launch_request(const LaunchRequest& request, ComputeCapability card,
                                         const Pow& pow);

/// `-C`: how a scrypt reads its scratchpad.
enum class TextureMode { off = 0, linear = 1, pitched = 2 };

/// How much of each scratchpad lies in the host's memory.
struct HostShare {
    static constexpr std::uint32_t kWhole = 1024;

    std::uint32_t parts = 0;  ///< of kWhole: the rows of so many of the first phase's steps, the last ones
    std::uint64_t bytes = 0;  ///< for all hashes together; those rows get the narrowest gap that fits

    bool operator==(const HostShare&) const = default;
};

/// Everything that decides how a function is launched.
struct LaunchConfig {
    char letter = 0;
    Geometry geometry;
    std::uint32_t lookup_gap = 1;  ///< on the card
    HostShare host{};

    /// "K32x8"
    [[nodiscard]] std::string text() const;
    /// The options that select it: "-l K32x8", and "-L 2" or "--host-memory 8192M" where they apply.
    [[nodiscard]] std::string options() const;
    bool operator==(const LaunchConfig&) const = default;
};

}  // namespace ccminer
