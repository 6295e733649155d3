// What a search looks for, how close a digest comes to it, and the odds.
#pragma once

#include "core/hit_test.h"

namespace ccminer {

/// What a digest's score counts.
enum class Ranking {
    matched_bits,   ///< the pattern's bits that it has, from the first up to one that it lacks
    leading_zeros,  ///< hex digits
    zero_bytes,
};

/// A search keeps a record, the highest score so far, and asks the devices only for digests that beat it or
/// meet the whole test. So the best so far is always known, and it costs a few dozen hits in all.
struct Goal {
    HitTest test;
    /// With `matched_bits` each digest that meets the test is a result. With the others, each new record is.
    Ranking ranking = Ranking::matched_bits;
    /// Empty, or an address's 40 digits, whose letters must be in this case by EIP-55. X is any digit.
    std::string cased_digits{};

    [[nodiscard]] bool seeks_records() const { return ranking != Ranking::matched_bits; }
    [[nodiscard]] unsigned top_score() const;
    /// For a digest that meets test_after(). It is 0 if records are sought and the case is wrong.
    [[nodiscard]] unsigned score(const Hash256& digest) const;
    /// What the devices look for while `record` stands.
    [[nodiscard]] HitTest test_after(unsigned record) const;
    [[nodiscard]] bool is_result(const Hash256& digest, unsigned record) const;
    /// That one hash is a result. It is 0 if none can be.
    [[nodiscard]] double chance(unsigned record) const;
};

/// The test that everything meets, from which a search's is made: big-endian, of a digest or of its address.
[[nodiscard]] HitTest open_test(bool of_address);

/// The share of all digests that meet the test: exactly 0 if its parts contradict each other.
[[nodiscard]] double chance_of(const HitTest& test);

/// Lowers a big-endian test's target, if need be, so that the tested bytes begin with so many zero bits.
void require_zero_bits(HitTest& test, unsigned bits);

}  // namespace ccminer
