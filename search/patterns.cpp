#include "search/patterns.h"

#include <algorithm>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Returns std::nullopt if nothing matches both.
std::optional<std::string> overlay_digits(std::string pattern, std::string_view other) {
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        if (pattern[i] == 'X') pattern[i] = other[i];
        if (other[i] != 'X' && other[i] != pattern[i]) return std::nullopt;
    }
    return pattern;
}

void add_unless_covered(DigitPatterns& patterns, const std::string& added) {
    if (std::ranges::any_of(patterns, [&](const std::string& one) { return matches_digits(one, added); }))
        return;
    std::erase_if(patterns, [&](const std::string& one) { return matches_digits(added, one); });
    patterns.push_back(added);
}

}  // namespace

bool matches_digits(std::string_view pattern, std::string_view digits) {
    return std::ranges::equal(pattern, digits,
                              [](char wanted, char found) { return wanted == 'X' || wanted == found; });
}

DigitPatterns intersect_patterns(const DigitPatterns& first, const DigitPatterns& second) {
    DigitPatterns patterns;
    for (const std::string& one : first) {
        for (const std::string& other : second) {
            if (const std::optional<std::string> both = overlay_digits(one, other))
                add_unless_covered(patterns, *both);
            if (patterns.size() <= HitCondition::kMaxAlternatives) continue;
            throw UsageError(
                formatted("the conditions make more than {} patterns, which is the limit; shorten a list. "
                          "Lists multiply, and --contains makes a pattern for each place of each item",
                          HitCondition::kMaxAlternatives));
        }
    }
    std::ranges::sort(patterns);
    return patterns;
}

BitPattern bits_of_digits(std::string_view pattern) {
    BitPattern bits;
    std::size_t place = 2 * sizeof(Hash256) - pattern.size();
    for (const char& digit : pattern) {
        const unsigned shift = place % 2 == 0 ? 4 : 0;
        if (digit != 'X') {
            bits.mask[place / 2] |= 15U << shift;
            bits.value[place / 2] |= parse_unsigned({&digit, 1}, 16).value() << shift;
        }
        ++place;
    }
    return bits;
}

bool merge_bits(BitPattern& all, const BitPattern& bits) {
    BitPattern merged = all;
    for (std::size_t i = 0; i < sizeof(Hash256); ++i) {
        if (((all.value[i] ^ bits.value[i]) & all.mask[i] & bits.mask[i]) != 0) return false;
        merged.mask[i] |= bits.mask[i];
        merged.value[i] |= bits.value[i];
    }
    all = merged;
    return true;
}

void require_any_of(HitCondition& condition, const DigitPatterns& patterns) {
    DigitPatterns caseless;
    for (const std::string& pattern : patterns)
        add_unless_covered(caseless, replace_all(to_lower(pattern), "x", "X"));
    std::vector<BitPattern> alternatives;
    std::ranges::transform(caseless, std::back_inserter(alternatives), bits_of_digits);

    for (std::size_t i = 0; i < sizeof(Hash256); ++i) {
        const std::uint8_t value = alternatives.front().value[i];
        std::uint8_t shared = 0xff;
        for (const BitPattern& bits : alternatives) shared &= bits.mask[i] & ~(bits.value[i] ^ value);
        condition.pattern.mask[i] |= shared;
        condition.pattern.value[i] |= value & shared;
        for (BitPattern& bits : alternatives) {
            bits.mask[i] &= ~condition.pattern.mask[i];
            bits.value[i] &= bits.mask[i];
        }
    }
    // An alternative with no bits left always holds, and then the others do not matter.
    if (std::ranges::count(alternatives, BitPattern{}) == 0) condition.alternatives = std::move(alternatives);
}

}  // namespace ccminer
