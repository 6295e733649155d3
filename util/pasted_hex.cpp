#include "util/pasted_hex.h"

#include <algorithm>
#include <cctype>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Returns the text with a plain space in place of each no-break space and each shell's line continuation.
std::string with_plain_spaces(std::string text) {
    for (const std::string_view space : {"\u00a0", "\u202f", "\\\n", "\\\r\n"})
        text = replace_all(text, space, " ");
    return text;
}

std::string_view unquoted(std::string_view text) {
    const bool is_quoted =
        text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

[[noreturn]] void refuse_character(std::string_view rest, std::size_t digits_before) {
    if (rest.starts_with("..") || rest.starts_with("\u2026")) {
        throw UsageError(
            formatted("the hex is cut short by dots after {} digits; copy all of it", digits_before));
    }
    const bool is_visible = std::isgraph(static_cast<unsigned char>(rest[0])) != 0;
    throw UsageError(formatted("{} after {} digits is not a hex digit; give only 0-9 and a-f",
                               is_visible ? formatted("the '{}'", rest[0]) : "the character", digits_before));
}

/// Converts a decimal number of any length to hex digits.
std::string decimal_in_hex(std::string_view decimal) {
    std::vector<unsigned> digits;  // The least significant digit comes first.
    for (const char next : decimal) {
        auto carry = static_cast<unsigned>(next - '0');
        for (unsigned& digit : digits) {
            carry += 10 * digit;
            digit = carry % 16;
            carry /= 16;
        }
        if (carry > 0) digits.push_back(carry);
    }
    std::string hex;
    for (const unsigned digit : digits) hex.insert(0, formatted("{:x}", digit));
    return hex;
}

}  // namespace

std::string hex_digits(std::string_view pasted) {
    const std::string text = to_lower(with_plain_spaces(without_invisible_characters(pasted)));
    std::string digits;
    bool at_word_start = true;
    for (std::string_view rest = unquoted(trim(text)); !rest.empty();) {
        const auto next = static_cast<unsigned char>(rest[0]);
        if (std::isspace(next) != 0) {
            rest.remove_prefix(1);
            at_word_start = true;
            continue;
        }
        // 0x is accepted only between whole bytes. Otherwise "0x1 0x2" would be read as 0x12.
        if (at_word_start && rest.starts_with("0x") && digits.size() % 2 == 0) {
            rest.remove_prefix(2);
        } else {
            if (std::isxdigit(next) == 0) refuse_character(rest, digits.size());
            digits += rest[0];
            rest.remove_prefix(1);
        }
        at_word_start = false;
    }
    return digits;
}

std::string hex_number_digits(std::string_view pasted) {
    constexpr std::size_t kMaxDecimalDigits = 78;  // 2^256 has this many.
    std::string digits = hex_digits(pasted);
    const bool is_marked = pasted.find_first_of("xXabcdefABCDEF") != std::string_view::npos;
    if (is_marked || digits.size() < 2 || digits.size() > kMaxDecimalDigits || digits[0] == '0')
        return digits;
    throw UsageError(
        formatted("it could be hex or decimal; put 0x before it if it is hex, or else write 0x{}",
                  decimal_in_hex(digits)));
}

Bytes read_hex(std::string_view pasted) {
    const std::string digits = hex_digits(pasted);
    if (std::optional<Bytes> bytes = from_hex(digits)) return std::move(*bytes);
    throw UsageError(formatted(
        "there is an odd number of hex digits ({}), and a byte takes two; copy it again, with any leading 0",
        digits.size()));
}

Bytes read_hex(std::string_view pasted, std::size_t size, std::string_view what) {
    const std::size_t count = hex_digits(pasted).size();
    if (count == 2 * size) return read_hex(pasted);
    throw UsageError(
        formatted("{} is {} hex digits, not {}{}; copy {}", what, 2 * size, count,
                  count % 2 == 0 ? "" : ", an odd number",
                  count < 2 * size ? "all of it, with any leading zeros" : "nothing else with it"));
}

}  // namespace ccminer
