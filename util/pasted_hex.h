// The one reader of hex that people type or paste. (What a pool or a node sends goes through from_hex.)
//
// It takes either letter case, 0x in front of the whole or of each byte, quotes around the whole, and spaces
// or line breaks anywhere. Errors are UsageError. They never repeat the text, which may be a key by mistake.
#pragma once

#include "util/bytes.h"

namespace ccminer {

/// The digits alone, in lower case. There may be any number of them, even none.
[[nodiscard]] std::string hex_digits(std::string_view pasted);

/// Any whole number of bytes, even none.
[[nodiscard]] Bytes read_hex(std::string_view pasted);

/// Exactly `size` bytes. `what` is for the message: "a target".
[[nodiscard]] Bytes read_hex(std::string_view pasted, std::size_t size, std::string_view what);

}  // namespace ccminer
