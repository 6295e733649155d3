// The 256-bit bound that a digest must not exceed, and its conversions.
#pragma once

#include "util/bytes.h"

namespace ccminer {

struct Target {
    /// The number's 32-bit words, least significant first.
    std::array<std::uint32_t, 8> words{};

    /// Returns 2^256 - 1, which every digest meets.
    [[nodiscard]] static Target easiest();
    /// Returns the digest's own value, which is the hardest target that it meets.
    [[nodiscard]] static Target from_digest(const Hash256& digest);
    /// Returns exactly floor(65535 * 2^208 * factor / difficulty), or the easiest target if that is larger.
    /// Both arguments must be positive.
    [[nodiscard]] static Target from_difficulty(double difficulty, double factor);
    /// Returns the target that one digest in `hashes` meets, on average.
    [[nodiscard]] static Target from_expected_hashes(double hashes);
    /// Reads the compact form in a header's bits. Returns std::nullopt if the number is negative or has more
    /// than 256 bits.
    [[nodiscard]] static std::optional<Target> from_bits(std::uint32_t bits);
    /// Reads 64 big-endian hex digits. Returns std::nullopt for any other text.
    [[nodiscard]] static std::optional<Target> from_hex(std::string_view text);

    [[nodiscard]] std::string hex() const;
    /// Returns 65535 * 2^208 / target. That is the network's difficulty, without the factor that pools apply
    /// for an algorithm.
    [[nodiscard]] double difficulty() const;
    /// Returns 2^256 / (target + 1), the mean number of hashes until one meets the target.
    [[nodiscard]] double expected_hashes() const;
    [[nodiscard]] int leading_zero_bits() const;

    bool operator==(const Target&) const = default;
};

[[nodiscard]] bool meets(const Hash256& digest, const Target& target) noexcept;

}  // namespace ccminer
