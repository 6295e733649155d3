// Lists of digit patterns, of which any may match, and their form for the devices.
#pragma once

#include "core/hit_condition.h"

namespace ccminer {

/// Each pattern is as long as an address or a digest, with X for any digit. The case of a letter counts.
using DigitPatterns = std::vector<std::string>;

[[nodiscard]] bool matches_digits(std::string_view pattern, std::string_view digits);

/// Returns the patterns for "one of `first` and one of `second`". They are sorted, and any that another
/// covers is left out.
/// Throws UsageError if there are more than HitCondition::kMaxAlternatives.
[[nodiscard]] DigitPatterns intersect_patterns(const DigitPatterns& first, const DigitPatterns& second);

/// Converts a pattern to the last bits of a digest. The case of its letters is lost.
[[nodiscard]] BitPattern bits_of_digits(std::string_view pattern);

/// Adds `bits` to `all`. Returns false, and leaves `all` as it is, if they contradict each other.
[[nodiscard]] bool merge_bits(BitPattern& all, const BitPattern& bits);

/// Makes the condition require one of the patterns too. The bits that they have in common go into its
/// `pattern`, so a single one needs no alternatives. None may contradict that `pattern`, and there must be at
/// least one.
void require_any_of(HitCondition& condition, const DigitPatterns& patterns);

}  // namespace ccminer
