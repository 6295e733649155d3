// Ethereum's addresses, and EIP-55's checksum in the case of their letters.
#pragma once

#include "util/bytes.h"

namespace ccminer {

using EthAddress = std::array<std::uint8_t, 20>;

/// An address is the end of a digest, from this byte on.
constexpr unsigned kAddressInDigest = sizeof(Hash256) - sizeof(EthAddress);

[[nodiscard]] EthAddress address_in(const Hash256& digest);

/// Converts hex that starts with 0x to bytes at compile time.
template <std::size_t Size>
consteval std::array<std::uint8_t, Size / 2 - 1> hex_constant(const char (&text)[Size]) {
    const auto value_of = [](char digit) { return digit <= '9' ? digit - '0' : (digit | ' ') - 'a' + 10; };
    std::array<std::uint8_t, Size / 2 - 1> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = static_cast<std::uint8_t>(16 * value_of(text[2 * i + 2]) + value_of(text[2 * i + 3]));
    return bytes;
}

/// Returns 0x and 40 digits in EIP-55's mixed case.
[[nodiscard]] std::string eip55_text(const EthAddress& address);

/// Letters that are all in one case carry no checksum. Throws UsageError if a mixed case is not EIP-55's.
[[nodiscard]] EthAddress read_eth_address(std::string_view pasted);

/// Returns the digits that hex_digits() reads, but each letter keeps its case.
[[nodiscard]] std::string cased_hex_digits(std::string_view pasted);

}  // namespace ccminer
