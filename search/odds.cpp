#include "search/odds.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cctype>
#include <unordered_map>
#include <utility>

#include "util/text.h"

namespace ccminer {
namespace {

constexpr unsigned kDigestDigits = 2 * sizeof(Hash256);

/// Returns the byte of the digest that has this rank in the number, counted from the most significant.
unsigned byte_of_rank(const HitCondition& condition, unsigned rank) {
    return condition.order == ByteOrder::big_endian ? rank : sizeof(Hash256) - 1 - rank;
}

unsigned target_byte_of_rank(const HitCondition& condition, unsigned rank) {
    const unsigned place = sizeof(Hash256) - 1 - rank;
    return condition.target.words[place / 4] >> (8 * (place % 4)) & 0xff;
}

/// Returns the chance for a condition that has only a pattern and a target. It goes through the digest's bits
/// from the most significant, and keeps two chances: that the bits so far fit the pattern and are below the
/// target's, and that they fit it and equal the target's.
double chance_of_pattern_and_target(const HitCondition& condition) {
    double below = 0;
    double equal = 1;
    for (unsigned rank = 0; rank < sizeof(Hash256); ++rank) {
        const unsigned at = byte_of_rank(condition, rank);
        const unsigned bound = target_byte_of_rank(condition, rank);
        for (unsigned bit = 0x80; bit != 0; bit /= 2) {
            double zero = (condition.pattern.mask[at] & condition.pattern.value[at] & bit) == 0 ? 0.5 : 0;
            double one = (condition.pattern.mask[at] & ~condition.pattern.value[at] & bit) == 0 ? 0.5 : 0;
            if (at < condition.ignored_bytes) zero += std::exchange(one, 0);
            below = below * (zero + one) + ((bound & bit) != 0 ? equal * zero : 0);
            equal *= (bound & bit) != 0 ? one : zero;
        }
    }
    return below + equal;
}

/// A symbol is a hex digit, plus 16 if EIP-55 would write a letter there as a capital.
constexpr unsigned kSymbols = 32;
constexpr std::uint32_t kAnySymbol = UINT32_MAX;

/// A pattern, written as the set of symbols that it allows for each hex digit, from the most significant. Bit
/// s of a set stands for symbol s.
using SymbolSets = std::array<std::uint32_t, kDigestDigits>;

SymbolSets symbols_of_bits(const HitCondition& condition, const BitPattern& pattern) {
    SymbolSets sets;
    for (unsigned place = 0; place < kDigestDigits; ++place) {
        const unsigned at = byte_of_rank(condition, place / 2);
        const unsigned shift = place % 2 == 0 ? 4 : 0;
        const unsigned mask = pattern.mask[at] >> shift & 15;
        const unsigned value = pattern.value[at] >> shift;
        sets[place] = kAnySymbol;
        for (unsigned digit = 0; mask != 0 && digit < 16; ++digit) {
            if (((digit ^ value) & mask) != 0) sets[place] ^= 0x10001U << digit;
        }
    }
    return sets;
}

SymbolSets symbols_of_casing(std::string_view casing) {
    SymbolSets sets;
    sets.fill(kAnySymbol);
    for (std::size_t i = 0; i < casing.size(); ++i) {
        const std::optional<std::uint64_t> digit = parse_unsigned(casing.substr(i, 1), 16);
        const std::uint32_t cases = digit < 10U ? 0x10001 : std::isupper(casing[i]) != 0 ? 0x10000 : 1;
        if (digit) sets[kDigestDigits - casing.size() + i] = cases << *digit;
    }
    return sets;
}

/// Computes the exact chance of a condition by dynamic programming over the digest's hex digits. All that
/// matters about a prefix of the digest is which alternatives it still matches, and its Tally. So the chances
/// of all prefixes that agree in these two are added up and carried on together.
class DigitCounter {
public:
    /// If `alternatives` is empty, only the condition's other parts are counted: its pattern, target and zero
    /// bytes.
    DigitCounter(const HitCondition& condition, std::span<const SymbolSets> alternatives, unsigned symbols)
        : condition_(condition),
          common_(symbols_of_bits(condition, condition.pattern)),
          alternatives_(alternatives),
          symbols_(symbols) {
        for (const SymbolSets& sets : alternatives) {
            unsigned length = kDigestDigits;
            while (length > 0 && sets[length - 1] == kAnySymbol) --length;
            lengths_.push_back(length);
        }
    }

    /// Returns the chance, or std::nullopt if there are so many states that counting would take too long.
    [[nodiscard]] std::optional<double> count() const {
        constexpr std::size_t kMaxStates = 1 << 16;
        Matching at_first;
        for (std::size_t i = 0; i < alternatives_.size(); ++i) at_first.set(i);
        States states = {{alternatives_.empty() ? matched() : at_first, Chances(tally_count())}};
        states.begin()->second[Tally{.equals_target = true}.index()] = 1;

        std::size_t states_left = kMaxStates;
        for (unsigned place = 0; place < kDigestDigits; ++place) {
            const Column column = column_at(place);
            States next;
            for (unsigned symbol = 0; symbol < symbols_; ++symbol) {
                if ((common_[place] >> symbol & 1) != 0) append_symbol(states, column, symbol, next);
                if (next.size() > states_left) return std::nullopt;
            }
            states_left -= next.size();
            states = std::move(next);
        }
        const Chances& chances = states.try_emplace(matched(), tally_count()).first->second;
        return chances[Tally{condition_.min_zero_bytes, false, false}.index()] +
               chances[Tally{condition_.min_zero_bytes, false, true}.index()];
    }

private:
    /// A bit for each alternative that the digits so far agree with.
    using Matching = std::bitset<HitCondition::kMaxAlternatives + 1>;

    /// How a prefix stands with regard to the condition's zero bytes and its target.
    struct Tally {
        unsigned zero_bytes = 0;     ///< counted only up to the condition's min_zero_bytes
        bool has_half_zero = false;  ///< the last digit was a zero, and the first of its byte
        bool equals_target = false;  ///< if false, the prefix is below the target's

        [[nodiscard]] std::size_t index() const { return 4 * zero_bytes + 2 * has_half_zero + equals_target; }
        [[nodiscard]] static Tally at(unsigned index) {
            return {index / 4, (index & 2) != 0, (index & 1) != 0};
        }
    };

    /// What the alternatives require of the digit at `place`. `allow_any` holds the alternatives that allow
    /// every symbol there, and `allow[s]` the others that allow symbol s. `complete` holds those that require
    /// nothing of the later digits.
    struct Column {
        unsigned place = 0;
        Matching allow_any = matched();
        std::array<Matching, kSymbols> allow{};
        Matching complete = matched();
    };

    using Chances = std::vector<double>;  ///< the chance of each Tally, by Tally::index()
    using States = std::unordered_map<Matching, Chances>;

    /// Returns the special value for every prefix that already matches one alternative completely.
    [[nodiscard]] static Matching matched() { return Matching().set(HitCondition::kMaxAlternatives); }

    [[nodiscard]] unsigned tally_count() const { return 4 * (condition_.min_zero_bytes + 1); }

    [[nodiscard]] Column column_at(unsigned place) const {
        Column column{place};
        for (std::size_t i = 0; i < alternatives_.size(); ++i) {
            const std::uint32_t set = alternatives_[i][place];
            if (lengths_[i] <= place + 1) column.complete.set(i);
            if (set == kAnySymbol) column.allow_any.set(i);
            for (unsigned symbol = 0; set != kAnySymbol && symbol < symbols_; ++symbol) {
                if ((set >> symbol & 1) != 0) column.allow[symbol].set(i);
            }
        }
        return column;
    }

    void append_symbol(const States& states, const Column& column, unsigned symbol, States& next) const {
        const Matching allowing = column.allow_any | column.allow[symbol];
        const Matching complete = allowing & column.complete;
        for (const auto& [matching, chances] : states) {
            const Matching still = (matching & complete).any() ? matched() : matching & allowing;
            if (still.any())
                add_digit(chances, column.place, symbol % 16,
                          next.try_emplace(still, tally_count()).first->second);
        }
    }

    void add_digit(const Chances& before, unsigned place, unsigned digit, Chances& after) const {
        const bool is_ignored = byte_of_rank(condition_, place / 2) < condition_.ignored_bytes;
        const bool is_first = place % 2 == 0;
        const unsigned compared = is_ignored ? 0 : digit;
        const unsigned bound = target_byte_of_rank(condition_, place / 2) >> (is_first ? 4 : 0) & 15;
        const bool is_zero = digit == 0 && !is_ignored;
        for (unsigned index = 0; index < before.size(); ++index) {
            const Tally from = Tally::at(index);
            if (before[index] == 0 || (from.equals_target && compared > bound)) continue;
            const Tally to{
                std::min(from.zero_bytes + (from.has_half_zero && is_zero), condition_.min_zero_bytes),
                is_first && is_zero, from.equals_target && compared == bound};
            after[to.index()] += before[index] / symbols_;
        }
    }

    const HitCondition& condition_;
    const SymbolSets common_;
    const std::span<const SymbolSets> alternatives_;
    const unsigned symbols_;         ///< 16 if the case does not matter
    std::vector<unsigned> lengths_;  ///< of each alternative, up to the last digit that it asks for
};

/// Returns the chance that a digest matches `wanted`, given that it matches `known`.
double chance_given(const SymbolSets& wanted, const SymbolSets& known) {
    double chance = 1;
    for (unsigned place = 0; place < kDigestDigits && chance > 0; ++place) {
        if (wanted[place] == kAnySymbol) continue;
        chance *=
            static_cast<double>(std::popcount(wanted[place] & known[place])) / std::popcount(known[place]);
    }
    return chance;
}

/// Estimates the chance that a digest matches any alternative, given that it matches `known`. Each
/// alternative adds the digests that match it but no earlier one. The result is only an estimate because the
/// earlier ones are treated as independent of each other.
double estimate_chance_of_any(std::span<const SymbolSets> alternatives, const SymbolSets& known) {
    double sum = 0;
    for (std::size_t i = 0; i < alternatives.size(); ++i) {
        SymbolSets both;
        std::ranges::transform(alternatives[i], known, both.begin(), std::bit_and());
        double chance = chance_given(alternatives[i], known);
        for (std::size_t j = 0; j < i && chance > 0; ++j) chance *= 1 - chance_given(alternatives[j], both);
        sum += chance;
    }
    return std::min(sum, 1.0);
}

}  // namespace

double chance_of(const HitCondition& condition, std::span<const std::string> casings) {
    std::vector<SymbolSets> alternatives;
    for (const std::string& casing : casings) alternatives.push_back(symbols_of_casing(casing));
    if (casings.empty()) {
        for (const BitPattern& bits : condition.alternatives)
            alternatives.push_back(symbols_of_bits(condition, bits));
    }
    if (alternatives.empty() && condition.min_zero_bytes == 0) return chance_of_pattern_and_target(condition);

    const unsigned symbols = casings.empty() ? 16 : kSymbols;
    if (const std::optional<double> exact = DigitCounter(condition, alternatives, symbols).count())
        return *exact;
    return DigitCounter(condition, {}, symbols).count().value() *
           estimate_chance_of_any(alternatives, symbols_of_bits(condition, condition.fixed_bits()));
}

}  // namespace ccminer
