// The kernel letters: their fixed facts, and which one a card gets. This file needs no CUDA.
#pragma once

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/pow.h"

namespace ccminer {

struct ComputeCapability {
    int major = 0;
    int minor = 0;

    /// Reads a text such as "9.0". Throws UsageError if it is not a capability.
    [[nodiscard]] static ComputeCapability parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    auto operator<=>(const ComputeCapability&) const = default;
};

/// The one letter whose scratchpads may extend into the host's memory, which is pinned for it.
constexpr char kHostMemoryLetter = 'p';

/// One row of the selection table in kernel_rows.h.
struct KernelTraits {
    char letter;
    char alias = 0;  ///< another letter that cudaminer accepted for it, or 0
    std::string_view class_name;
    ComputeCapability min_capability;
    unsigned max_warps;             ///< in a block
    unsigned threads_per_hash = 1;  ///< for the scrypts
    bool reads_textures = false;
    bool may_be_default = true;  ///< If false, only -l and autotune choose it.
    std::string_view method;     ///< the description that --list-kernels prints
    bool folds_rows = false;     ///< at a lookup gap of 2; see salsa/folded.cuh
    bool is_staggered = false;   ///< Each hash is at its own step; see salsa/staggered.cuh.

    /// Lower-case letters are made for large N.
    [[nodiscard]] constexpr bool is_for_large_n() const { return letter >= 'a'; }
    [[nodiscard]] constexpr bool runs_on(ComputeCapability card) const { return card >= min_capability; }
};

[[nodiscard]] std::span<const KernelTraits> kernel_table();

/// Returns advice for a user whose build has no code for the card. `toolkit` is the build's major version of
/// CUDA.
[[nodiscard]] std::string missing_code_remedy(ComputeCapability card, int toolkit);

/// Returns the row with that letter or alias, or nullptr if there is none.
[[nodiscard]] const KernelTraits* find_kernel(char letter);

/// Returns the given letter's row, or without a letter the card's default for the function. Throws UsageError
/// if the letter is unknown or the card is too old for it.
[[nodiscard]] const KernelTraits& select_kernel(std::optional<char> letter, ComputeCapability card,
                                                const Pow& pow);

}  // namespace ccminer
