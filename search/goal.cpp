#include "search/goal.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>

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

bool is_hex_letter(char digit) {
    return std::isxdigit(digit) != 0 && std::isalpha(digit) != 0;
}

bool has_case(const Hash256& digest, std::string_view cased_digits) {
    if (cased_digits.empty()) return true;
    const auto agree = [](char wanted, char found) { return !is_hex_letter(wanted) || wanted == found; };
    return std::ranges::equal(cased_digits, eip55_text(address_in(digest)).substr(2), agree);
}

}  // namespace

unsigned Goal::top_score() const {
    const unsigned tested_bytes = sizeof(Hash256) - test.ignored_bytes;
    if (ranking == Ranking::leading_zeros) return 2 * tested_bytes;
    if (ranking == Ranking::zero_bytes) return tested_bytes;
    return count_matched_bits(test.pattern.value, test.pattern);
}

unsigned Goal::score(const Hash256& digest) const {
    if (!seeks_records()) return count_matched_bits(digest, test.pattern);
    if (!has_case(digest, cased_digits)) return 0;
    const ByteView tested = ByteView(digest).subspan(test.ignored_bytes);
    if (ranking == Ranking::zero_bytes) return static_cast<unsigned>(std::ranges::count(tested, 0));
    return static_cast<unsigned>(std::min(to_hex(tested).find_first_not_of('0'), 2 * tested.size()));
}

HitTest Goal::test_after(unsigned record) const {
    HitTest next = test;
    if (ranking == Ranking::leading_zeros) {
        require_zero_bits(next, 4 * (record + 1));
    } else if (ranking == Ranking::zero_bytes) {
        next.min_zero_bytes = record + 1;
    } else if (const unsigned bits = std::max(record + 1, kMinNearMissBits); bits <= top_score()) {
        next.target = Target::easiest();
        next.pattern = first_bits_of(test.pattern, bits);
    }
    return next;
}

bool Goal::is_result(const Hash256& digest, unsigned record) const {
    return meets(digest, test) && (seeks_records() ? score(digest) > record : has_case(digest, cased_digits));
}

double Goal::chance(unsigned record) const {
    if (seeks_records() && record >= top_score()) return 0;
    const auto letters = static_cast<int>(std::ranges::count_if(cased_digits, is_hex_letter));
    return std::ldexp(chance_of(seeks_records() ? test_after(record) : test), -letters);
}

HitTest open_test(bool of_address) {
    HitTest test = Target::easiest();
    test.order = ByteOrder::big_endian;
    test.ignored_bytes = of_address ? kAddressInDigest : 0;
    return test;
}

// Goes through the bytes from the most significant. For each number of zero bytes so far, it keeps the chance
// that the digest is already below the target, and the chance that it still equals it.
double chance_of(const HitTest& test) {
    struct Chances {
        double below = 0;
        double equal = 0;
    };
    std::vector<Chances> by_zeros(test.min_zero_bytes + 1);
    by_zeros.front().equal = 1;
    for (unsigned place = sizeof(Hash256); place-- > 0;) {
        const unsigned at = test.order == ByteOrder::big_endian ? sizeof(Hash256) - 1 - place : place;
        const bool is_ignored = at < test.ignored_bytes;
        const unsigned bound = test.target.words[place / 4] >> (8 * (place % 4)) & 0xff;
        std::vector<Chances> next(by_zeros.size());
        for (unsigned byte = 0; byte < 256; ++byte) {
            if (((byte ^ test.pattern.value[at]) & test.pattern.mask[at]) != 0) continue;
            const unsigned compared = is_ignored ? 0 : byte;
            const unsigned new_zeros = byte == 0 && !is_ignored ? 1 : 0;
            for (unsigned zeros = 0; zeros < by_zeros.size(); ++zeros) {
                const Chances& from = by_zeros[zeros];
                Chances& to = next[std::min(zeros + new_zeros, test.min_zero_bytes)];
                to.below += (from.below + (compared < bound ? from.equal : 0)) / 256;
                to.equal += (compared == bound ? from.equal : 0) / 256;
            }
        }
        by_zeros = std::move(next);
    }
    return by_zeros.back().below + by_zeros.back().equal;
}

void require_zero_bits(HitTest& test, unsigned bits) {
    const unsigned zeros = std::min(8 * test.ignored_bytes + bits, 256U);
    if (test.target.leading_zero_bits() >= static_cast<int>(zeros)) return;
    test.target = {};
    for (unsigned bit = 0; bit < 256 - zeros; ++bit) test.target.words[bit / 32] |= 1U << (bit % 32);
}

}  // namespace ccminer
