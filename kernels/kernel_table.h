// The kernel letters: their fixed facts, and which one a card gets. Needs no CUDA.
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

    /// Reads "9.0". Throws UsageError.
    [[nodiscard]] static ComputeCapability parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    auto operator<=>(const ComputeCapability&) const = default;
};

/// The one letter whose scratchpads may extend into the host's memory, which is pinned for it.
constexpr char kHostMemoryLetter = 'p';

struct KernelTraits {
    char letter;
    char alias = 0;  ///< cudaminer's other letter
    std::string_view class_name;
    ComputeCapability min_capability;
    unsigned max_warps;             ///< in a block
    unsigned threads_per_hash = 1;  ///< of a scrypt
    bool reads_textures = false;
    bool may_be_default = true;  ///< otherwise only -l and autotune choose it
    std::string_view method;
    bool folds_rows = false;    ///< at a lookup gap of 2
    bool is_staggered = false;  ///< with a lookup gap, each hash keeps its own step

    [[nodiscard]] constexpr bool is_for_large_n() const { return letter >= 'a'; }
    [[nodiscard]] constexpr bool runs_on(ComputeCapability card) const { return card >= min_capability; }
};

[[nodiscard]] std::span<const KernelTraits> kernel_table();

/// What to do when a build with that major version of CUDA has no code for the card.
[[nodiscard]] std::string missing_code_remedy(ComputeCapability card, int toolkit);

/// By letter or alias; null if there is none.
[[nodiscard]] const KernelTraits* find_kernel(char letter);

/// The given letter, or else the card's default for the function. Throws UsageError if the card is too old.
[[nodiscard]] const KernelTraits& select_kernel(std::optional<char> letter, ComputeCapability card,
                                                const Pow& pow);

}  // namespace ccminer
