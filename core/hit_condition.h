// The condition that a digest must meet to be a hit.
#pragma once

#include <vector>

#include "core/target.h"

namespace ccminer {

enum class ByteOrder { little_endian, big_endian };

/// The bits of a digest that are set in `mask` must be as in `value`.
struct BitPattern {
    Hash256 mask{};
    Hash256 value{};

    [[nodiscard]] bool matches(const Hash256& digest) const;

    bool operator==(const BitPattern&) const = default;
};

/// A digest meets the condition if it meets all of these parts. Mining needs only the target, so a Target
/// converts to a condition.
struct HitCondition {
    static constexpr std::size_t kMaxAlternatives = 1024;

    HitCondition(const Target& bound = {}) : target(bound) {}

    /// The digest, read as a number in the byte order `order`, must be at most this.
    Target target;
    ByteOrder order = ByteOrder::little_endian;
    BitPattern pattern;
    /// If there are any, the digest must also match at least one of these. Each slows a scan a little.
    std::vector<BitPattern> alternatives;
    unsigned min_zero_bytes = 0;
    /// So many bytes at the digest's start are left out: the target sees zeros in their place, and they do
    /// not count toward `min_zero_bytes`. With 12, the condition is about an Ethereum address.
    unsigned ignored_bytes = 0;

    /// Returns the bits that every hit has in common: the pattern, and the target's leading zeros. A fast
    /// filter compares only these.
    [[nodiscard]] BitPattern fixed_bits() const;
    /// Returns the target, for the hash functions that can look for nothing else. Throws UsageError if the
    /// condition has any other part.
    [[nodiscard]] const Target& plain_target() const;

    bool operator==(const HitCondition&) const = default;
};

[[nodiscard]] bool meets(const Hash256& digest, const HitCondition& condition) noexcept;

}  // namespace ccminer
