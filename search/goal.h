// What a search looks for, and how close a digest comes to it.
#pragma once

#include "search/odds.h"
#include "search/patterns.h"

namespace ccminer {

/// What a digest's score counts.
enum class Ranking {
    matched_bits,   ///< how many of a single pattern's bits match, up to the first that does not
    leading_zeros,  ///< hex digits
    zero_bytes,
};

/// A search keeps a record, the highest score so far, and asks the devices only for digests that beat it or
/// meet the whole condition. So the best so far is always known, and it costs a few dozen hits in all.
struct Goal {
    HitCondition condition;
    /// With `matched_bits` each digest that meets `condition` is a result. With the others, each new record
    /// is.
    Ranking ranking = Ranking::matched_bits;
    /// Empty unless the case counts. The address in EIP-55's case must then match one of these, which are the
    /// patterns that `condition` was made from.
    DigitPatterns casings{};

    [[nodiscard]] bool seeks_records() const { return ranking != Ranking::matched_bits; }
    [[nodiscard]] unsigned top_score() const;
    /// Scores a digest that meets condition_after(). The score is 0 if records are sought and the case is
    /// wrong.
    [[nodiscard]] unsigned score(const Hash256& digest) const;
    /// Returns the condition that the devices look for while the best score is `record`.
    [[nodiscard]] HitCondition condition_after(unsigned record) const;
    [[nodiscard]] bool is_result(const Hash256& digest, unsigned record) const;
    /// Returns the chance that one hash is a result, which is 0 if no hash can be one.
    [[nodiscard]] double chance(unsigned record) const;
};

/// Returns the condition that every digest or address meets. A search's own is made from it.
[[nodiscard]] HitCondition open_condition(bool of_address);

/// Lowers a big-endian target, if need be, so that the bytes that count begin with so many zero bits.
void require_zero_bits(HitCondition& condition, unsigned bits);

}  // namespace ccminer
