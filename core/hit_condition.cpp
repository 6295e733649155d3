#include "core/hit_condition.h"

#include <algorithm>

#include "util/error.h"

namespace ccminer {

bool BitPattern::matches(const Hash256& digest) const {
    for (std::size_t i = 0; i < digest.size(); ++i) {
        if (((digest[i] ^ value[i]) & mask[i]) != 0) return false;
    }
    return true;
}

BitPattern HitCondition::fixed_bits() const {
    BitPattern bits = pattern;
    for (std::size_t i = 0; i < sizeof(Hash256); ++i) {
        const int rank = static_cast<int>(order == ByteOrder::big_endian ? i : sizeof(Hash256) - 1 - i);
        const int zeros = i < ignored_bytes ? 0 : std::clamp(target.leading_zero_bits() - 8 * rank, 0, 8);
        bits.value[i] &= bits.mask[i];
        bits.mask[i] |= static_cast<std::uint8_t>(0xff00 >> zeros);
    }
    return bits;
}

const Target& HitCondition::plain_target() const {
    if (*this != HitCondition(target))
        throw UsageError("this function is searched only for a target; use Keccak for other conditions");
    return target;
}

bool meets(const Hash256& digest, const HitCondition& condition) noexcept {
    const auto is_matched = [&](const BitPattern& pattern) { return pattern.matches(digest); };
    if (!is_matched(condition.pattern)) return false;
    if (!condition.alternatives.empty() && std::ranges::none_of(condition.alternatives, is_matched))
        return false;

    Hash256 number{};
    unsigned zero_bytes = 0;
    for (std::size_t i = condition.ignored_bytes; i < digest.size(); ++i) {
        number[i] = digest[i];
        if (digest[i] == 0) ++zero_bytes;
    }
    if (condition.order == ByteOrder::big_endian) std::ranges::reverse(number);
    return zero_bytes >= condition.min_zero_bytes && meets(number, condition.target);
}

}  // namespace ccminer
