// Byte strings, byte orders and hex.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ccminer {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// A digest, in the byte order in which the hash function writes it. As a number it is little-endian.
using Hash256 = std::array<std::uint8_t, 32>;

constexpr std::uint32_t load_le32(const std::uint8_t* p) {
    return p[0] | std::uint32_t{p[1]} << 8 | std::uint32_t{p[2]} << 16 | std::uint32_t{p[3]} << 24;
}

constexpr std::uint32_t load_be32(const std::uint8_t* p) {
    return p[3] | std::uint32_t{p[2]} << 8 | std::uint32_t{p[1]} << 16 | std::uint32_t{p[0]} << 24;
}

constexpr void store_le32(std::uint8_t* p, std::uint32_t value) {
    for (int i = 0; i < 4; ++i) p[i] = static_cast<std::uint8_t>(value >> (8 * i));
}

constexpr void store_be32(std::uint8_t* p, std::uint32_t value) {
    for (int i = 0; i < 4; ++i) p[3 - i] = static_cast<std::uint8_t>(value >> (8 * i));
}

/// load_le and store_le read and write a little-endian number of up to eight bytes.
constexpr std::uint64_t load_le(ByteView bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
    return value;
}

constexpr void store_le(std::span<std::uint8_t> bytes, std::uint64_t value) {
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<std::uint8_t>(value >> (8 * i));
}

/// Returns the bytes as lower-case hex digits.
[[nodiscard]] std::string to_hex(ByteView bytes);

/// Reads hex digits in either letter case. Returns `std::nullopt` if their number is odd, or if the text has
/// any other character.
[[nodiscard]] std::optional<Bytes> from_hex(std::string_view text);

}  // namespace ccminer
