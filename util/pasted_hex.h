// Reads hex that a person has typed or pasted. (Hex from a pool or a node goes through the strict from_hex.)
//
// The text may be in either letter case. It may have 0x before the whole or before each byte, quotes around
// the whole, and spaces or line breaks anywhere. Every function throws UsageError for bad text. The message
// never repeats the text, which may be a private key that was pasted by mistake.
#pragma once

#include <algorithm>

#include "util/bytes.h"

namespace ccminer {

/// Returns only the digits, in lower case. There may be any number of them, even none.
[[nodiscard]] std::string hex_digits(std::string_view pasted);

/// Like hex_digits(), for a value that is a number. It refuses a number that could also be read as decimal,
/// with another value. That is one with two or more digits and no 0x, no letter and no leading zero.
[[nodiscard]] std::string hex_number_digits(std::string_view pasted);

/// Reads any whole number of bytes, even none.
[[nodiscard]] Bytes read_hex(std::string_view pasted);

/// Reads exactly `size` bytes. The error message calls the value `what`, such as "a target".
[[nodiscard]] Bytes read_hex(std::string_view pasted, std::size_t size, std::string_view what);

template <std::size_t Size>
[[nodiscard]] std::array<std::uint8_t, Size> read_hex_array(std::string_view pasted, std::string_view what) {
    std::array<std::uint8_t, Size> bytes{};
    std::ranges::copy(read_hex(pasted, Size, what), bytes.begin());
    return bytes;
}

}  // namespace ccminer
