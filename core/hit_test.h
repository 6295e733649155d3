// What makes a digest a hit.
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

/// All of its parts must hold. Mining has only a target, and converts from one.
struct HitTest {
    static constexpr std::size_t kMaxAlternatives = 1024;

    HitTest(const Target& bound = {}) : target(bound) {}

    /// The digest, read as a number in `order`, is at most this.
    Target target;
    ByteOrder order = ByteOrder::little_endian;
    BitPattern pattern;
    /// If there are any, the digest must also match at least one of these. Each slows a scan a little.
    std::vector<BitPattern> alternatives;
    unsigned min_zero_bytes = 0;
    /// The target takes the digest's first so many bytes for zeros, and they do not count as zero bytes. With
    /// 12, what is tested is an Ethereum address.
    unsigned ignored_bytes = 0;

    /// The pattern and the target's leading zeros: all that a fast filter can compare bit by bit.
    [[nodiscard]] BitPattern fixed_bits() const;
    /// For the functions that take only block headers. Throws UsageError if the test is more than a target.
    [[nodiscard]] const Target& plain_target() const;

    bool operator==(const HitTest&) const = default;
};

[[nodiscard]] bool meets(const Hash256& digest, const HitTest& test) noexcept;

}  // namespace ccminer
