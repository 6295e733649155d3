// The address of a pool or node.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "net/schemes.h"

namespace ccminer {

struct Url {
    const Scheme* scheme = find_scheme("http");
    std::string host;  ///< in lower case; an IPv6 address without its brackets
    std::uint16_t port = 0;
    std::string path;  ///< from the first '/', or empty
    std::optional<std::string> user;
    std::optional<std::string> password;

    /// Reads `[scheme://][user[:password]@]host[:port][/path]`. No scheme means http; Stratum needs a port.
    /// Throws UsageError, whose text repeats nothing but the scheme and the host.
    [[nodiscard]] static Url parse(std::string_view text);

    [[nodiscard]] const Protocol& protocol() const { return *scheme->protocol; }
    /// "host:port" or "[::1]:port".
    [[nodiscard]] std::string authority() const;
    /// The URL without its login, fit to show.
    [[nodiscard]] std::string text() const;

    bool operator==(const Url&) const = default;
};

struct Proxy {
    std::string scheme;  ///< as libcurl spells it
    Url address;         ///< its host, port and login

    /// Reads `[scheme://][user[:password]@]host[:port]`; the defaults are http and 1080. Throws UsageError.
    [[nodiscard]] static Proxy parse(std::string_view text);
};

/// Any URL, a proxy's or a malformed one too, with "***" for its password.
[[nodiscard]] std::string without_password(std::string_view url);

}  // namespace ccminer
