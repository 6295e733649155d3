#include "net/transport/url.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>

#include "util/bytes.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::string_view kHostCharacters = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
constexpr auto npos = std::string_view::npos;

/// Returns the length of "scheme://", or 0 if there is no scheme. Only the first ':' is looked at, because a
/// password may hold "://" too.
std::size_t scheme_length(std::string_view url) {
    const std::size_t colon = url.find(':');
    return colon != npos && url.substr(colon).starts_with("://") ? colon + 3 : 0;
}

/// Decodes %XX. A '%' that starts no escape stays as it is, since people paste passwords without encoding
/// them.
std::string percent_decoded(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = text[i] == '%' ? from_hex(text.substr(i + 1, 2)) : std::nullopt;
        const bool is_escape = byte && byte->size() == 1 && byte->front() != 0;
        result += is_escape ? static_cast<char>(byte->front()) : text[i];
        if (is_escape) i += 2;
    }
    return result;
}

bool consists_of(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == npos;
}

/// Sets the URL's host and port. Returns what is wrong with them, or an empty text.
std::string_view read_authority(std::string_view authority, Url& url) {
    const bool is_ipv6 = authority.starts_with('[');
    const std::size_t end = authority.find(is_ipv6 ? ']' : ':');
    if (is_ipv6 && end == npos) return "the IPv6 address lacks its ']'";
    url.host = to_lower(is_ipv6 ? authority.substr(1, end - 1) : authority.substr(0, end));
    const std::string_view port = end == npos ? "" : authority.substr(is_ipv6 ? end + 1 : end);

    if (!is_ipv6 && std::ranges::count(port, ':') > 1) return "write an IPv6 address in brackets: [::1]:3333";
    const bool is_valid = is_ipv6 ? consists_of(url.host, "0123456789abcdef:.") && url.host.find(':') != npos
                                  : consists_of(url.host, kHostCharacters);
    if (!is_valid || url.host.size() > 253) return "the host name is missing or malformed";
    if (port.empty()) return url.port == 0 ? "a Stratum URL needs the pool's port, as in host:3333" : "";

    const auto number = port.starts_with(':') ? parse_unsigned(port.substr(1)) : std::nullopt;
    if (!number || *number == 0 || *number > UINT16_MAX) return "the port must be a number from 1 to 65535";
    url.port = static_cast<std::uint16_t>(*number);
    return "";
}

void read_login(std::string_view login, Url& url) {
    const std::size_t colon = login.find(':');
    url.user = percent_decoded(login.substr(0, colon));
    if (colon != npos) url.password = percent_decoded(login.substr(colon + 1));
}

/// Returns an error that quotes the URL only up to the end of its host. What follows may be a password even
/// where no '@' marks it, as in the slip `-o user:password`.
UsageError url_refusal(std::string_view url, std::string_view cause) {
    const std::string_view scheme = url.substr(0, scheme_length(url));
    std::string rest = to_lower(url.substr(scheme.size(), url.find_first_of(" \t") - scheme.size()));
    rest.erase(0, rest.rfind('@') + 1);
    const std::size_t end = rest.find_first_not_of(kHostCharacters);
    return UsageError(formatted("cannot use the URL '{}{}{}': {}", printable(scheme, 20), rest.substr(0, end),
                                end == npos ? "" : "...", cause));
}

std::string scheme_name(std::string_view url) {
    const std::size_t length = scheme_length(url);
    return length == 0 ? "http" : to_lower(url.substr(0, length - 3));
}

/// One possible reading of the text after the scheme.
struct UrlReading {
    Url url;
    std::string_view fault;  ///< what is wrong with this reading, or empty
    bool names_port = false;
};

/// Reads the text as if its login ended at the '@' in position `at`. For npos, it has no login.
UrlReading read_with_login_until(std::size_t at, std::string_view rest, std::uint16_t default_port) {
    UrlReading reading;
    Url& url = reading.url;
    url.port = default_port;
    if (at != npos) {
        read_login(rest.substr(0, at), url);
        rest.remove_prefix(at + 1);
    }
    rest = rest.substr(0, rest.find('#'));  // Drops NiceHash's #xnsub, whose feature is on by default.
    const std::string_view authority = rest.substr(0, rest.find('/'));
    reading.fault = read_authority(authority, url);
    reading.names_port = authority.ends_with(formatted(":{}", url.port));
    url.path = rest.substr(authority.size());
    if (reading.fault.empty() && !std::ranges::all_of(url.path, [](char c) { return c > ' ' && c <= '~'; })) {
        reading.fault = "write spaces and special characters in the path as %XX";
    }
    return reading;
}

/// Reads everything after the scheme. People paste passwords with '@' and '/' unescaped, but a path may hold
/// '@' too. A wrong guess would send the login to another host, so a doubtful case is refused.
Url read_address(std::string_view text, std::uint16_t default_port) {
    const std::string_view rest = text.substr(scheme_length(text));
    const UrlReading pasted = read_with_login_until(rest.rfind('@'), rest, default_port);
    const UrlReading standard = read_with_login_until(rest.rfind('@', rest.find('/')), rest, default_port);
    const Url& url = standard.url;
    if (standard.fault.empty() && url.path.find('@') != npos && url.path.find("://") == npos) {
        const bool is_surely_host = url.host == "localhost" || url.host.find_first_of(".:") != npos;
        if (standard.names_port && is_surely_host) return url;
        throw url_refusal(
            text, "its host is in doubt; write an '@' in the path as %40, or a '/' in the login as %2F");
    }
    if (!pasted.fault.empty()) throw url_refusal(text, pasted.fault);
    return pasted.url;
}

}  // namespace

bool is_loopback_host(const std::string& host) {
    constexpr std::uint8_t kLoopbackNetwork = 127;
    if (in_addr v4{}; inet_aton(host.c_str(), &v4) != 0)
        return ntohl(v4.s_addr) >> 24 == kLoopbackNetwork || v4.s_addr == INADDR_ANY;
    if (in6_addr v6{}; inet_pton(AF_INET6, host.c_str(), &v6) == 1)
        return IN6_IS_ADDR_LOOPBACK(&v6) || (IN6_IS_ADDR_V4MAPPED(&v6) && v6.s6_addr[12] == kLoopbackNetwork);
    const std::string name = '.' + host;
    return name.ends_with(".localhost") || name.ends_with(".localhost.");
}

Url Url::parse(std::string_view text, std::uint16_t node_port) {
    text = trim(text);
    const Scheme* scheme = find_scheme(scheme_name(text));
    if (scheme == nullptr) throw url_refusal(text, "it must start with one of " + scheme_names());
    Url url = read_address(text, node_port != 0 && scheme->name == "http" ? node_port : scheme->default_port);
    url.scheme = scheme;
    return url;
}

Proxy Proxy::parse(std::string_view text) {
    constexpr std::array<std::string_view, 6> kKinds{"http",    "https",  "socks4",
                                                     "socks4a", "socks5", "socks5h"};
    text = trim(text);
    std::string kind = scheme_name(text);
    // GNOME writes "socks" in ALL_PROXY, and libcurl takes that for SOCKS4.
    if (kind == "socks") kind = "socks4";
    if (std::ranges::find(kKinds, kind) == kKinds.end()) {
        throw url_refusal(text,
                          "a proxy is http://, https://, socks4://, socks4a://, socks5:// or socks5h://");
    }
    return {kind, read_address(text, 1080)};
}

std::string Url::authority() const {
    return host.find(':') == npos ? formatted("{}:{}", host, port) : formatted("[{}]:{}", host, port);
}

std::string Url::text() const {
    return formatted("{}://{}{}", scheme->name, authority(), path);
}

std::string without_password(std::string_view url) {
    const std::size_t at = url.rfind('@');
    const std::size_t colon = url.find(':', scheme_length(url));
    if (at == npos || colon > at) return std::string(url);
    return formatted("{}:***{}", url.substr(0, colon), url.substr(at));
}

}  // namespace ccminer
