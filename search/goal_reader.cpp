// From the options that state a search's tests to one Goal.
#include <algorithm>
#include <cctype>

#include "search/address.h"
#include "search/query.h"
#include "util/pasted_hex.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Adds one test after another, and refuses the first that no digest could meet along with those before it.
class GoalReader {
public:
    explicit GoalReader(const SearchQuery& query)
        : query_(query),
          is_address_(query.kind != SearchKind::message),
          digits_(2 * (is_address_ ? sizeof(EthAddress) : sizeof(Hash256))) {
        goal_.test = open_test(is_address_);
        if (query.case_sensitive) goal_.cased_digits.assign(digits_, 'X');
    }

    Goal read() {
        add("--target", query_.target, &GoalReader::add_target);
        add("--zero-bits", query_.zero_bits, &GoalReader::add_zero_bits);
        add("--starts-with", query_.starts_with, &GoalReader::add_prefix);
        add("--ends-with", query_.ends_with, &GoalReader::add_suffix);
        add("--matching", query_.matching, &GoalReader::add_pattern);
        add("--value", query_.value, &GoalReader::add_masked_value);
        add("--best", query_.best, &GoalReader::add_ranking);
        goal_.test.pattern = goal_.test.fixed_bits();  // so that a target's zeros count toward the score
        return goal_;
    }

private:
    void add(std::string_view option, const SearchQuery::Text& text,
             void (GoalReader::*step)(std::string_view)) {
        if (!text) return;
        read_option(option, *text, [&](std::string_view given) {
            (this->*step)(given);
            if (goal_.chance(0) == 0) refuse_contradiction();
        });
        added_.emplace_back(option);
    }

    [[noreturn]] void refuse_contradiction() const {
        throw UsageError(
            formatted("it contradicts {}, so no {} can meet them all; change or leave out one of them",
                      join(added_, " or "), is_address_ ? "address" : "digest"));
    }

    void require_room_for(std::string_view digits) const {
        if (!digits.empty() && digits.size() <= digits_) return;
        throw UsageError(formatted("it has {} hex digits; give from 1 to {}, which is a whole {}",
                                   digits.size(), digits_, is_address_ ? "address" : "digest"));
    }

    /// A number, as a target, a mask or a value is: zeros may be left out in front.
    [[nodiscard]] Hash256 read_number(std::string_view text) const {
        const std::string digits = hex_digits(text);
        require_room_for(digits);
        Hash256 number;
        std::ranges::copy(read_hex(std::string(2 * number.size() - digits.size(), '0') + digits),
                          number.begin());
        return number;
    }

    void add_target(std::string_view text) {
        Hash256 number = read_number(text);
        std::ranges::reverse(number);
        goal_.test.target = Target::from_digest(number);
    }

    void add_zero_bits(std::string_view text) {
        const std::optional<std::uint64_t> bits = parse_unsigned(trim(text));
        if (!bits || *bits > 4 * digits_) {
            throw UsageError(formatted("expected a whole number from 0 to {}, not '{}'", 4 * digits_,
                                       printable(text, 80)));
        }
        require_zero_bits(goal_.test, static_cast<unsigned>(*bits));
    }

    void add_prefix(std::string_view text) {
        const std::string digits = cased_hex_digits(text);
        require_room_for(digits);
        add_digits(digits, 0);
    }

    void add_suffix(std::string_view text) {
        const std::string digits = cased_hex_digits(text);
        require_room_for(digits);
        add_digits(digits, digits_ - digits.size());
    }

    void add_pattern(std::string_view text) {
        std::string_view pattern = trim(text);
        // "0X" may also be a zero and a wildcard; the length tells.
        if (pattern.size() == digits_ + 2 && to_lower(pattern).starts_with("0x")) pattern.remove_prefix(2);
        if (pattern.size() != digits_ ||
            pattern.find_first_not_of("0123456789abcdefABCDEFxX") != pattern.npos) {
            throw UsageError(formatted("a pattern is {} hex digits, with X for any digit; '{}' is not",
                                       digits_, printable(pattern, 80)));
        }
        add_digits(pattern, 0);
    }

    /// `first` counts from the first digit that is tested.
    void add_digits(std::string_view digits, std::size_t first) {
        std::string mask(digits_, '0');
        std::string value = mask;
        for (std::size_t i = 0; i < digits.size(); ++i) {
            if (std::tolower(digits[i]) == 'x') continue;
            mask[first + i] = 'f';
            value[first + i] = digits[i];
            if (!query_.case_sensitive) continue;
            char& cased = goal_.cased_digits[first + i];
            if (cased != 'X' && cased != digits[i]) refuse_contradiction();
            cased = digits[i];
        }
        add_bits({read_number(mask), read_number(value)});
    }

    void add_masked_value(std::string_view text) {
        const BitPattern bits{mask_, read_number(text)};
        for (std::size_t i = 0; i < bits.mask.size(); ++i) {
            if ((bits.value[i] & ~bits.mask[i]) != 0) {
                throw UsageError(
                    "it sets bits outside --mask, which contradicts it; clear them, or widen the mask");
            }
        }
        add_bits(bits);
    }

    void add_bits(const BitPattern& bits) {
        BitPattern& all = goal_.test.pattern;
        for (std::size_t i = 0; i < all.mask.size(); ++i) {
            if (((all.value[i] ^ bits.value[i]) & all.mask[i] & bits.mask[i]) != 0) refuse_contradiction();
            all.mask[i] |= bits.mask[i];
            all.value[i] |= bits.value[i];
        }
    }

    void add_ranking(std::string_view text) {
        const std::string name = to_lower(trim(text));
        if (name != "leading-zeros" && name != "zero-bytes") {
            throw UsageError(
                formatted("expected leading-zeros or zero-bytes, not '{}'", printable(text, 80)));
        }
        goal_.ranking = name == "zero-bytes" ? Ranking::zero_bytes : Ranking::leading_zeros;
    }

    const SearchQuery& query_;
    const bool is_address_;
    const std::size_t digits_;  ///< in what is tested
    const Hash256 mask_ = read_option("--mask", query_.mask.value_or("0"),
                                      [this](std::string_view hex) { return read_number(hex); });
    Goal goal_;
    std::vector<std::string> added_;
};

}  // namespace

Goal read_goal(const SearchQuery& query) {
    if (!query.has_test()) {
        throw UsageError(
            "say what to look for, with a test such as --starts-with 0000, --zero-bits 32 or --best "
            "leading-zeros");
    }
    if (query.mask.has_value() != query.value.has_value()) {
        throw UsageError("--mask says which bits are tested and --value what they must be; give both");
    }
    if (query.case_sensitive && query.kind == SearchKind::message) {
        throw UsageError("only addresses have a letter case; leave out --case-sensitive");
    }
    return GoalReader(query).read();
}

}  // namespace ccminer
