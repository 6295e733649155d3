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
/// Splits the text at each separator. Empty items are kept, so the result has at least one item.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string join(std::span<const std::string> items, std::string_view separator);
/// Replaces each occurrence of `from`, which must not be empty.
[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Returns `std::nullopt` unless the whole text is digits and the number fits in 64 bits.
[[nodiscard]] std::optional<std::uint64_t> parse_unsigned(std::string_view text, int base = 10);
/// Returns `std::nullopt` unless the whole text is a finite decimal number. The locale plays no part.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Returns the number of edits that turn `a` into `b`. An edit inserts, deletes or replaces one character, or
/// swaps two neighbours.
[[nodiscard]] std::size_t edit_distance(std::string_view a, std::string_view b);

/// Returns the candidate that `word` is most likely a misspelling of, or `std::nullopt` if none is close.
/// Letter case is ignored.
[[nodiscard]] std::optional<std::string_view> nearest_word(std::string_view word,
                                                           std::span<const std::string_view> candidates);

/// Returns the text with `replacement` in place of each byte sequence that is not valid UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view text, char32_t replacement = U'\ufffd');

/// Removes the characters that a web page or an editor adds unseen to copied text: the zero-width space, the
/// word joiner and the byte order mark.
[[nodiscard]] std::string without_invisible_characters(std::string_view text);

/// Makes text from a user or a pool safe to show. The result is valid UTF-8, has no control characters, and
/// is at most `max_bytes` long.
[[nodiscard]] std::string printable(std::string_view text, std::size_t max_bytes = 256);

/// Formats a rate, such as "10.41 MH/s", in the unit that leaves one to three digits before the point.
[[nodiscard]] std::string rate_text(double hashes_per_second);
/// Formats a size, such as "7.6 GiB".
[[nodiscard]] std::string size_text(std::uint64_t bytes);
/// Formats a duration in at most 17 characters, such as "350 ms", "4.2 s", "3 min 20 s", "14 h", "9 days" or
/// "2.5 million years".
[[nodiscard]] std::string duration_text(Seconds time);
/// Formats a difficulty, never with an exponent. A figure that 12 significant digits give exactly, such as
/// 1048576 or 0.0009765625, is printed exactly. Any other is rounded to six significant digits, or to a whole
/// number if that has more.
[[nodiscard]] std::string difficulty_text(double difficulty);

}  // namespace ccminer
