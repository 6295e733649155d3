// Small helpers for text that people type or read.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "util/instant.h"

namespace ccminer {

[[nodiscard]] std::string to_lower(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
/// Keeps empty items, so there is always at least one.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string join(std::span<const std::string> items, std::string_view separator);
/// `from` must not be empty.
[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Digits and nothing else. Nothing on overflow.
[[nodiscard]] std::optional<std::uint64_t> parse_unsigned(std::string_view text, int base = 10);
/// A finite decimal number and nothing else, in any locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The candidate that `word` is most likely a misspelling of, if any is near.
[[nodiscard]] std::optional<std::string_view> nearest_word(std::string_view word,
                                                           std::span<const std::string_view> candidates);

/// The text with U+FFFD, or the given character, in place of each sequence that is not UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view text, char32_t replacement = U'\ufffd');

/// Makes foreign text fit to show: valid UTF-8, no control characters, at most `max_bytes` long.
[[nodiscard]] std::string printable(std::string_view text, std::size_t max_bytes = 256);

/// "10.41 MH/s": the unit that leaves one to three digits before the point.
[[nodiscard]] std::string rate_text(double hashes_per_second);
/// "7.6 GiB"
[[nodiscard]] std::string size_text(std::uint64_t bytes);
/// "350 ms", "4.2 s", "3 min 20 s", "14 h", "9 days", "2.5 million years": at most 17 characters.
[[nodiscard]] std::string duration_text(Seconds time);
/// Never with an exponent. A figure that somebody chose, such as 1048576 or 0.0009765625, comes out exactly.
/// One that was computed is cut to six digits, or to a whole number if that has more.
[[nodiscard]] std::string difficulty_text(double difficulty);

}  // namespace ccminer
