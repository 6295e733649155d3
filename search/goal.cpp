#include "search/goal.h"

#include <algorithm>

#include "search/address.h"

namespace ccminer {
namespace {

/// Near misses with fewer bits than this are too common to be worth a recheck.
constexpr unsigned kMinNearMissBits = 16;

/// Bits are counted from the first byte's highest.
bool bit_at(const Hash256& bytes, unsigned bit) {
    return (bytes[bit / 8] << (bit % 8) & 0x80) != 0;
}

unsigned count_matched_bits(const Hash256& digest, const BitPattern& pattern) {
    unsigned matched = 0;
    for (unsigned bit = 0; bit < 8 * digest.size(); ++bit) {
        if (!bit_at(pattern.mask, bit)) continue;
        if (bit_at(digest, bit) != bit_at(pattern.value, bit)) break;
        ++matched;
    }
    return matched;
}

BitPattern first_bits_of(const BitPattern& pattern, unsigned count) {
    BitPattern first;
    for (unsigned bit = 0; bit < 8 * pattern.mask.size() && count > 0; ++bit) {
        if (!bit_at(pattern.mask, bit)) continue;
        first.mask[bit / 8] |= 0x80 >> (bit % 8);
        first.value[bit / 8] = pattern.value[bit / 8] & first.mask[bit / 8];
        --count;
    }
    return first;
}

bool has_case(const Hash256& digest, const DigitPatterns& casings) {
    if (casings.empty()) return true;
    const std::string digits = eip55_text(address_in(digest)).substr(2);
    return std::ranges::any_of(casings,
                               [&](const std::string& casing) { return matches_digits(casing, digits); });
}

}  // namespace

unsigned Goal::top_score() const {
    const unsigned counted_bytes = sizeof(Hash256) - condition.ignored_bytes;
    if (ranking == Ranking::leading_zeros) return 2 * counted_bytes;
    if (ranking == Ranking::zero_bytes) return counted_bytes;
    return score(condition.pattern.value);
}

unsigned Goal::score(const Hash256& digest) const {
    if (!seeks_records())
        return condition.alternatives.empty() ? count_matched_bits(digest, condition.pattern) : 0;
    if (!has_case(digest, casings)) return 0;
    const ByteView counted = ByteView(digest).subspan(condition.ignored_bytes);
    if (ranking == Ranking::zero_bytes) return static_cast<unsigned>(std::ranges::count(counted, 0));
    return static_cast<unsigned>(std::min(to_hex(counted).find_first_not_of('0'), 2 * counted.size()));
}

HitCondition Goal::condition_after(unsigned record) const {
    HitCondition next = condition;
    if (ranking == Ranking::leading_zeros) {
        require_zero_bits(next, 4 * (record + 1));
    } else if (ranking == Ranking::zero_bytes) {
        next.min_zero_bytes = std::max(condition.min_zero_bytes, record + 1);
    } else if (const unsigned bits = std::max(record + 1, kMinNearMissBits); bits <= top_score()) {
        next.target = Target::easiest();
        next.pattern = first_bits_of(condition.pattern, bits);
    }
    return next;
}

bool Goal::is_result(const Hash256& digest, unsigned record) const {
    return meets(digest, condition) && (seeks_records() ? score(digest) > record : has_case(digest, casings));
}

double Goal::chance(unsigned record) const {
    if (seeks_records() && record >= top_score()) return 0;
    return chance_of(seeks_records() ? condition_after(record) : condition, casings);
}

HitCondition open_condition(bool of_address) {
    HitCondition condition = Target::easiest();
    condition.order = ByteOrder::big_endian;
    condition.ignored_bytes = of_address ? kAddressInDigest : 0;
    return condition;
}

void require_zero_bits(HitCondition& condition, unsigned bits) {
    const unsigned zeros = std::min(8 * condition.ignored_bytes + bits, 256U);
    if (condition.target.leading_zero_bits() >= static_cast<int>(zeros)) return;
    condition.target = {};
    for (unsigned bit = 0; bit < 256 - zeros; ++bit) condition.target.words[bit / 32] |= 1U << (bit % 32);
}

}  // namespace ccminer
