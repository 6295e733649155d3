// Lists of digit patterns, of which any may match, and their form for the devices.
#pragma once

#include "core/hit_condition.h"

namespace ccminer {

/// Each pattern has all the digits of an address or a digest, with X for any. Letters in another case are
/// other digits.
using DigitPatterns = std::vector<std::string>;

[[nodiscard]] bool matches_digits(std::string_view pattern, std::string_view digits);

/// The patterns that match whatever matches one of each list, sorted, and without those that another covers.
/// Throws UsageError if there are more than HitCondition::kMaxAlternatives.
[[nodiscard]] DigitPatterns intersect_patterns(const DigitPatterns& first, const DigitPatterns& second);

/// The pattern's digits are the last of the digest. Their case is lost.
[[nodiscard]] BitPattern bits_of_digits(std::string_view pattern);

/// Adds `bits` to `all`. Returns false, and leaves `all` as it is, if they contradict each other.
[[nodiscard]] bool merge_bits(BitPattern& all, const BitPattern& bits);

/// Makes the condition require one of the patterns too. The bits that they share go into its `pattern`, so a
/// single one needs no alternatives. None may contradict that `pattern`, and there must be at least one.
void require_any_of(HitCondition& condition, const DigitPatterns& patterns);

}  // namespace ccminer
