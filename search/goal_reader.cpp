// Reads the options that state a search's conditions into one Goal.
#include <algorithm>
#include <cctype>

#include "search/hook_flags.h"
#include "search/query.h"
#include "util/pasted_hex.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Refuses a word such as "coffee", and suggests the digits that look like it.
void check_spelling(std::string_view item) {
    constexpr std::string_view kLetters = "oilzstg";
    constexpr std::string_view kLookalikes = "0112579";
    if (!std::ranges::all_of(item, [](unsigned char c) { return std::isalnum(c) != 0; })) return;
    std::string word = to_lower(item);
    if (word.starts_with("0x")) word.erase(0, 2);
    const std::size_t first = word.find_first_not_of("0123456789abcdef");
    if (first == word.npos) return;
    const char letter = word[first];
    for (std::size_t i = 0; i < kLetters.size(); ++i) std::ranges::replace(word, kLetters[i], kLookalikes[i]);
    const bool can_be_spelt = word.find_first_not_of("0123456789abcdef") == word.npos;
    throw UsageError(formatted("'{}' is not a hex digit, and only 0-9 and a-f can appear; {}", letter,
                               can_be_spelt    ? formatted("{} would look much the same", printable(word, 64))
                               : letter == 'x' ? "for digits that may be anything, use --matching"
                                               : "spell it with those, such as 0 for o and 5 for s"));
}

/// Adds one condition after another, and refuses the first that no digest could meet along with those before.
class GoalReader {
public:
    explicit GoalReader(const SearchQuery& query)
        : query_(query),
          is_address_(query.kind != SearchKind::message),
          digits_(2 * (is_address_ ? sizeof(EthAddress) : sizeof(Hash256))),
          common_(open_condition(is_address_)) {}

    Goal read() {
        add("target", &GoalReader::add_target);
        add("zero-bits", &GoalReader::add_zero_bits);
        add("value", &GoalReader::add_masked_value);
        add("hook-flags", &GoalReader::add_hook_flags);
        add("starts-with", &GoalReader::add_prefixes);
        add("ends-with", &GoalReader::add_suffixes);
        add("matching", &GoalReader::add_whole_patterns);
        add("contains", &GoalReader::add_words);
        add("zero-bytes", &GoalReader::add_zero_bytes);
        add("best", &GoalReader::add_ranking);
        return goal_;
    }

private:
    void add(SearchQuery::Name option, void (GoalReader::*step)(std::string_view)) {
        query_.read(option, [&](std::string_view text) {
            (this->*step)(text);
            update_goal();
            return added_.emplace_back(formatted("--{}", option.text()));
        });
    }

    void update_goal() {
        goal_.condition = common_;
        goal_.condition.pattern = common_.fixed_bits();  // so that a target's zeros count toward the score
        std::erase_if(patterns_, [this](const std::string& pattern) {
            BitPattern fixed = goal_.condition.pattern;
            return !merge_bits(fixed, bits_of_digits(pattern));
        });
        if (patterns_.empty()) refuse_contradiction();
        require_any_of(goal_.condition, patterns_);
        if (query_["case-sensitive"]) goal_.casings = patterns_;
        if (goal_.chance(0) == 0) refuse_contradiction();
    }

    [[nodiscard]] std::string_view subject() const { return is_address_ ? "address" : "digest"; }

    [[noreturn]] void refuse_contradiction() const {
        throw UsageError(
            formatted("it contradicts {}, so no {} can meet them all; change or leave out one of them",
                      join(added_, " or "), subject()));
    }

    void require_room_for(std::string_view digits) const {
        if (!digits.empty() && digits.size() <= digits_) return;
        throw UsageError(formatted("it has {} hex digits; give from 1 to {}, which is a whole {}",
                                   digits.size(), digits_, subject()));
    }

    /// Reads a target, a mask or a value. Each is a number, so its leading zeros may be left out.
    [[nodiscard]] Hash256 read_number(std::string_view text) const {
        const std::string digits = hex_number_digits(text);
        require_room_for(digits);
        return bits_of_digits(digits).value;
    }

    [[nodiscard]] static unsigned read_count_up_to(std::string_view text, std::size_t most) {
        const std::optional<std::uint64_t> count = parse_unsigned(trim(text));
        if (count && *count <= most) return static_cast<unsigned>(*count);
        throw UsageError(
            formatted("expected a whole number from 0 to {}, not '{}'", most, printable(text, 80)));
    }

    void add_target(std::string_view text) {
        Hash256 number = read_number(text);
        std::ranges::reverse(number);
        common_.target = Target::from_digest(number);
    }

    void add_zero_bits(std::string_view text) {
        require_zero_bits(common_, read_count_up_to(text, 4 * digits_));
    }

    void add_zero_bytes(std::string_view text) {
        common_.min_zero_bytes = read_count_up_to(text, digits_ / 2);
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

    void add_hook_flags(std::string_view list) { add_bits(read_hook_flags(list)); }

    void add_bits(const BitPattern& bits) {
        common_.pattern = common_.fixed_bits();
        if (!merge_bits(common_.pattern, bits)) refuse_contradiction();
    }

    enum class Place { start, end, anywhere };

    void add_prefixes(std::string_view list) { add_digits(list, Place::start); }
    void add_suffixes(std::string_view list) { add_digits(list, Place::end); }
    void add_words(std::string_view list) { add_digits(list, Place::anywhere); }

    void add_digits(std::string_view list, Place place) {
        DigitPatterns patterns;
        for (const std::string_view item : read_items(list)) {
            check_spelling(item);
            const std::string digits = query_["case-sensitive"] ? cased_hex_digits(item) : hex_digits(item);
            require_room_for(digits);
            const std::size_t room = digits_ - digits.size();
            for (std::size_t at = place == Place::end ? room : 0; at <= (place == Place::start ? 0 : room);
                 ++at)
                patterns.push_back(std::string(at, 'X') + digits + std::string(room - at, 'X'));
        }
        patterns_ = intersect_patterns(patterns_, patterns);
    }

    void add_whole_patterns(std::string_view list) {
        DigitPatterns patterns;
        for (std::string_view item : read_items(list)) {
            // "0X" may also be a zero and a wildcard; the length tells.
            if (item.size() == digits_ + 2 && to_lower(item).starts_with("0x")) item.remove_prefix(2);
            if (item.size() != digits_ || item.find_first_not_of("0123456789abcdefABCDEFxX") != item.npos) {
                throw UsageError(formatted("a pattern is {} hex digits, with X for any digit; '{}' is not",
                                           digits_, printable(item, 80)));
            }
            patterns.push_back(
                replace_all(query_["case-sensitive"] ? std::string(item) : to_lower(item), "x", "X"));
        }
        patterns_ = intersect_patterns(patterns_, patterns);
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
    const std::size_t digits_;  ///< of the address or the digest
    const Hash256 mask_ =
        query_.read("mask", [this](std::string_view hex) { return read_number(hex); }).value_or(Hash256{});

    // The conditions so far are `common_` and any one of `patterns_`. The goal is made of those two.
    HitCondition common_;
    DigitPatterns patterns_{std::string(digits_, 'X')};
    Goal goal_;
    std::vector<std::string> added_;
};

}  // namespace

Goal read_goal(const SearchQuery& query) {
    if (!query.has_goal()) {
        throw UsageError(
            "say what to look for, with a condition such as --starts-with 0000, --zero-bits 32 or --best "
            "leading-zeros");
    }
    if (query["mask"].has_value() != query["value"].has_value()) {
        throw UsageError("--mask says which bits count and --value what they must be; give both");
    }
    return GoalReader(query).read();
}

}  // namespace ccminer
