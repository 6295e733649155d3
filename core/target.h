// The 256-bit bound that a digest must not exceed, and its conversions.
#pragma once

#include "util/bytes.h"

namespace ccminer {

struct Target {
    /// Least significant first.
    std::array<std::uint32_t, 8> words{};

    /// 2^256 - 1, which every digest meets.
    [[nodiscard]] static Target easiest();
    /// The digest's own value: the hardest target that it meets.
    [[nodiscard]] static Target from_digest(const Hash256& digest);
    /// Exactly floor(65535 * 2^208 * factor / difficulty), clamped to the easiest. Both must be positive.
    [[nodiscard]] static Target from_difficulty(double difficulty, double factor);
    /// The target that one digest in `hashes` meets, on average.
    [[nodiscard]] static Target from_expected_hashes(double hashes);
    /// A header's compact form. Nothing if it is negative or overflows.
    [[nodiscard]] static std::optional<Target> from_bits(std::uint32_t bits);
    /// 64 big-endian hex digits, or nothing.
    [[nodiscard]] static std::optional<Target> from_hex(std::string_view text);

    [[nodiscard]] std::string hex() const;
    /// 65535 * 2^208 / target: the network's scale, without an algorithm's factor.
    [[nodiscard]] double difficulty() const;
    /// 2^256 / (target + 1).
    [[nodiscard]] double expected_hashes() const;
    [[nodiscard]] int leading_zero_bits() const;

    bool operator==(const Target&) const = default;
};

[[nodiscard]] bool meets(const Hash256& digest, const Target& target) noexcept;

}  // namespace ccminer
