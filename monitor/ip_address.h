// Numeric IP addresses. The listeners never look up a host name.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ccminer {

struct IpAddress {
    /// An IPv4 address is held in its IPv6 form, ::ffff:a.b.c.d.
    std::array<std::uint8_t, 16> bytes{};

    /// Reads an IPv4 address, an IPv6 address with or without brackets, or "localhost".
    [[nodiscard]] static std::optional<IpAddress> parse(std::string_view text);
    /// `address` points to four bytes in network order.
    [[nodiscard]] static IpAddress from_v4(const void* address);

    [[nodiscard]] bool is_v4() const;
    [[nodiscard]] bool is_loopback() const;
    [[nodiscard]] bool has_same_prefix(const IpAddress& other, unsigned bits) const;
    [[nodiscard]] std::string text() const;
};

/// Returns the address in "HOST" or "HOST:PORT", as found in a Host or Origin header. Returns std::nullopt if
/// the host is a name other than "localhost".
[[nodiscard]] std::optional<IpAddress> address_in_authority(std::string_view authority);

}  // namespace ccminer
