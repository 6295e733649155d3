#include "util/text.h"

#include <utf8cpp/utf8/unchecked.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "util/format.h"

namespace ccminer {
namespace {

template <class Number, class Notation>
std::optional<Number> parse_whole_text(std::string_view text, Notation notation) {
    Number value{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value, notation);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return value;
}

/// Returns whether `c` is a C0 or C1 control character, or one of Unicode's line separators and direction
/// overrides, which can forge a log line just as well.
bool is_control(char32_t c) {
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069);
}

/// Rounds to `digits` significant digits, but keeps all digits before the point. Trailing zeros after the
/// point are dropped.
std::string rounded_text(double number, int digits) {
    const double whole_digits = number > 0 ? std::floor(std::log10(number)) + 1 : 1;
    std::string text = formatted("{:#.{}f}", number, static_cast<int>(std::max(digits - whole_digits, 0.0)));
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string years_text(double years) {
    for (const std::string_view scale : {"", " million", " billion"}) {
        const double next_scale = scale.empty() ? 1e6 : 1e3;
        const std::string count = rounded_text(years, 2);
        if (years < next_scale - 0.5)
            return formatted("{}{} year{}", count, scale, count == "1" && scale.empty() ? "" : "s");
        years /= next_scale;
    }
    return "for ever";
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view kSpace = " \t\n\v\f\r";
    const std::size_t first = text.find_first_not_of(kSpace);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> items;
    for (;;) {
        const std::size_t end = text.find(separator);
        items.push_back(text.substr(0, end));
        if (end == std::string_view::npos) return items;
        text.remove_prefix(end + 1);
    }
}

std::string join(std::span<const std::string> items, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0) text += separator;
        text += items[i];
    }
    return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text, int base) {
    return parse_whole_text<std::uint64_t>(text, base);
}

std::optional<double> parse_number(std::string_view text) {
    const auto number = parse_whole_text<double>(text, std::chars_format::general);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) cost[i][0] = i;
    for (std::size_t j = 0; j <= b.size(); ++j) cost[0][j] = j;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, replaced});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> candidates) {
    const std::string lower = to_lower(word);
    std::optional<std::string_view> nearest;
    std::size_t bound =
        // About one edit in three letters is allowed, and at most three edits.
        std::min<std::size_t>((word.size() + 1) / 3, 3) + 1;
    for (const std::string_view candidate : candidates) {
        if (word.size() >= candidate.size() + bound) continue;
        const std::size_t distance = edit_distance(lower, to_lower(candidate));
        if (distance < bound) {
            bound = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string valid_utf8(std::string_view text, char32_t replacement) {
    std::string valid;
    utf8::unchecked::replace_invalid(text.begin(), text.end(), std::back_inserter(valid), replacement);
    return valid;
}

std::string without_invisible_characters(std::string_view text) {
    std::string visible(text);
    for (const std::string_view invisible : {"\u200b", "\u2060", "\ufeff"})
        visible = replace_all(visible, invisible, "");
    return visible;
}

std::string printable(std::string_view text, std::size_t max_bytes) {
    const std::string valid = valid_utf8(text, '?');
    std::string clean;
    for (auto next = valid.begin(); next != valid.end();) {
        const auto start = next;
        if (is_control(utf8::unchecked::next(next))) continue;
        if (clean.size() + (next - start) > max_bytes) break;
        clean.append(start, next);
    }
    return clean;
}

std::string rate_text(double hashes_per_second) {
    constexpr std::string_view kPrefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    std::size_t unit = 0;
    for (; hashes_per_second >= 999.995 && unit + 1 < std::size(kPrefixes); ++unit) hashes_per_second /= 1000;
    return formatted("{:.2f} {}H/s", hashes_per_second, kPrefixes[unit]);
}

std::string size_text(std::uint64_t bytes) {
    if (bytes < 1024) return formatted("{} B", bytes);
    constexpr std::string_view kPrefixes = "KMGTPE";
    double size = static_cast<double>(bytes) / 1024;
    std::size_t unit = 0;
    for (; size >= 1023.95; ++unit) size /= 1024;
    return formatted("{:.1f} {}iB", size, kPrefixes[unit]);
}

std::string duration_text(Seconds time) {
    const double seconds = std::max(time.count(), 0.0);
    if (seconds > 0 && seconds < 0.9995) return rounded_text(1000 * seconds, 1) + " ms";
    if (seconds < 59.5) return rounded_text(seconds, 2) + " s";

    struct Scale {
        std::string_view one, many, part;
        double part_seconds, parts, max_count;
    };
    constexpr Scale kScales[] = {
        {"min", "min", "s", 1, 60, 60}, {"h", "h", "min", 60, 60, 24}, {"day", "days", "h", 3600, 24, 365}};
    for (const Scale& scale : kScales) {
        // A time that the smaller scale rounded up, such as 59.7 s, counts as one unit of this scale.
        const double parts = std::max(std::round(seconds / scale.part_seconds), scale.parts);
        // From ten units on, the smaller unit is left out: "14 h", not "14 h 5 min".
        const bool is_round = parts >= 10 * scale.parts;
        const double count = is_round ? std::round(parts / scale.parts) : std::floor(parts / scale.parts);
        if (count >= scale.max_count) continue;
        const double rest = is_round ? 0 : parts - count * scale.parts;
        const std::string whole = formatted("{} {}", count, count == 1 ? scale.one : scale.many);
        return rest == 0 ? whole : formatted("{} {} {}", whole, rest, scale.part);
    }
    return years_text(seconds / Seconds(std::chrono::years{1}).count());
}

std::string difficulty_text(double difficulty) {
    const std::string exact = rounded_text(difficulty, 12);
    return parse_number(exact) == difficulty ? exact : rounded_text(difficulty, 6);
}

}  // namespace ccminer
