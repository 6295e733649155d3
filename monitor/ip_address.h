// Numeric addresses. The listeners never look a name up.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ccminer {

struct IpAddress {
    /// The bits in front of an IPv4 address, which is held as ::ffff:a.b.c.d.
    static constexpr unsigned kV4Prefix = 96;

    std::array<std::uint8_t, 16> bytes{};

    /// Also takes "localhost", and IPv6 in brackets.
    [[nodiscard]] static std::optional<IpAddress> parse(std::string_view text);
    /// From four bytes in network order.
    [[nodiscard]] static IpAddress from_v4(const void* address);

    [[nodiscard]] bool is_v4() const;
    [[nodiscard]] bool is_loopback() const;
    [[nodiscard]] bool shares_prefix(const IpAddress& other, unsigned bits) const;
    [[nodiscard]] std::string text() const;
};

/// The address in "HOST" or "HOST:PORT", as a Host or Origin header has it. Nothing for a name.
[[nodiscard]] std::optional<IpAddress> address_in_authority(std::string_view authority);

}  // namespace ccminer
