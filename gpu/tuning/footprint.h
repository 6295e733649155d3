// How many hashes a scrypt launch holds, and how much memory they take. Needs no CUDA.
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

[[nodiscard]] constexpr std::uint64_t scratchpad_bytes_per_hash(const Pow& pow, std::uint32_t gap) {
    return kScryptRowBytes * kept_rows(pow.n, gap);
}

/// With the working row and PBKDF2's keyed states.
[[nodiscard]] constexpr std::uint64_t bytes_per_hash(const Pow& pow, std::uint32_t gap) {
    return scratchpad_bytes_per_hash(pow, gap) + kScryptRowBytes +
           sizeof(std::uint32_t) * keyed_state_words(pow.function);
}

/// The narrowest gap at which a hash's scratchpad takes at most `bytes`; N if not even one row fits.
[[nodiscard]] constexpr std::uint32_t narrowest_gap(const Pow& pow, std::uint64_t bytes) {
    const std::uint64_t rows = bytes / kScryptRowBytes;
    if (rows == 0) return pow.n;
    const auto gap = static_cast<std::uint32_t>(divide_up(pow.n, rows));
    return kept_rows(pow.n, gap) <= rows ? gap : gap + 1;
}

}  // namespace ccminer
