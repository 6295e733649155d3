// How many hashes a scrypt launch holds, and how much memory they take. This file needs no CUDA.
#pragma once

#include "kernels/launch_config.h"
#include "salsa/romix_args.h"

namespace ccminer {

[[nodiscard]] inline std::uint64_t hashes_per_warp(char letter) {
    return kWarpSize / find_kernel(letter)->threads_per_hash;
}

[[nodiscard]] inline std::uint64_t scrypt_hashes(const LaunchConfig& config) {
    return config.geometry.total_warps() * hashes_per_warp(config.letter);
}

/// Returns the narrowest lookup gap at which the rows of that many steps take at most `bytes`. Returns
/// `steps` if not even one row fits.
[[nodiscard]] constexpr std::uint32_t narrowest_gap(std::uint32_t steps, std::uint64_t bytes) {
    const std::uint64_t rows = bytes / kScryptRowBytes;
    if (rows == 0) return steps;
    const auto gap = static_cast<std::uint32_t>(divide_up(steps, rows));
    return kept_rows(steps, gap) <= rows ? gap : gap + 1;
}

/// The memory that one hash takes.
struct Footprint {
    std::uint32_t host_steps = 0;  ///< the steps of the fill phase whose rows lie in the host's memory
    std::uint32_t host_gap = 1;
    std::uint64_t host_bytes = 0;
    std::uint64_t scratchpad_bytes = 0;  ///< on the card
    std::uint64_t card_bytes = 0;        ///< the scratchpad, the working row and PBKDF2's keyed states

    Footprint(const Pow& pow, const LaunchConfig& config)
        : host_steps(static_cast<std::uint32_t>(std::uint64_t{pow.n} * config.host.parts /
                                                HostRowFraction::kWhole)) {
        if (host_steps != 0) host_gap = narrowest_gap(host_steps, config.host.bytes / scrypt_hashes(config));
        host_bytes = kScryptRowBytes * kept_rows(host_steps, host_gap);
        scratchpad_bytes = kScryptRowBytes * kept_rows(pow.n - host_steps, config.lookup_gap);
        card_bytes =
            scratchpad_bytes + kScryptRowBytes + sizeof(std::uint32_t) * keyed_state_words(pow.function);
    }

    /// Computes the footprint of a hash that has all its rows on the card.
    Footprint(const Pow& pow, std::uint32_t gap)
        : Footprint(pow, LaunchConfig{.geometry = {}, .lookup_gap = gap}) {}
};

}  // namespace ccminer
