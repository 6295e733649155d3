// The one reader of hex that people type or paste. (What a pool or a node sends goes through from_hex.)
//
// It takes either letter case, 0x in front of the whole or of each byte, quotes around the whole, and spaces
// or line breaks anywhere. Errors are UsageError. They never repeat the text, which may be a key by mistake.
#pragma once

#include <algorithm>

#include "util/bytes.h"

namespace ccminer {

/// The digits alone, in lower case. There may be any number of them, even none.
[[nodiscard]] std::string hex_digits(std::string_view pasted);

/// The same for a number. Refuses one that could be decimal and would then have another value: one of two or
/// more digits that has no 0x, no letter and no leading zero.
[[nodiscard]] std::string hex_number_digits(std::string_view pasted);

/// Any whole number of bytes, even none.
[[nodiscard]] Bytes read_hex(std::string_view pasted);

/// Exactly `size` bytes. `what` is for the message: "a target".
[[nodiscard]] Bytes read_hex(std::string_view pasted, std::size_t size, std::string_view what);

template <std::size_t Size>
[[nodiscard]] std::array<std::uint8_t, Size> read_hex_array(std::string_view pasted, std::string_view what) {
    std::array<std::uint8_t, Size> bytes{};
    std::ranges::copy(read_hex(pasted, Size, what), bytes.begin());
    return bytes;
}

}  // namespace ccminer
