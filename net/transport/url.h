// The address of a pool or node.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "net/schemes.h"

namespace ccminer {

/// Whether a host name in lower case, or an IP address, means this machine's loopback interface.
[[nodiscard]] bool is_loopback_host(const std::string& host);

struct Url {
    const Scheme* scheme = find_scheme("http");
    std::string host;  ///< in lower case; an IPv6 address without its brackets
    std::uint16_t port = 0;
    std::string path;  ///< from the first '/', or empty
    std::optional<std::string> user;
    std::optional<std::string> password;

    /// Reads `[scheme://][user[:password]@]host[:port][/path]`. The default scheme is http, and Stratum needs
    /// a port. An http URL without a port gets `node_port`, unless that is 0. Throws UsageError, whose text
    /// quotes only the scheme and the host, since the rest may hold a password.
    [[nodiscard]] static Url parse(std::string_view text, std::uint16_t node_port = 0);

    [[nodiscard]] const Protocol& protocol() const { return *scheme->protocol; }
    /// Returns "host:port" or "[::1]:port".
    [[nodiscard]] std::string authority() const;
    /// Returns the URL without its login, which is safe to log.
    [[nodiscard]] std::string text() const;

    [[nodiscard]] bool is_loopback() const { return is_loopback_host(host); }

    bool operator==(const Url&) const = default;
};

struct Proxy {
    std::string scheme;  ///< as libcurl spells it
    Url address;         ///< its host, port and login

    /// Reads `[scheme://][user[:password]@]host[:port]`; the defaults are http and 1080. Throws UsageError.
    [[nodiscard]] static Proxy parse(std::string_view text);
};

/// Returns the URL with "***" in place of its password. It also takes a proxy's URL, or a malformed one.
[[nodiscard]] std::string without_password(std::string_view url);

}  // namespace ccminer
