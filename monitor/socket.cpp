#include "monitor/socket.h"

#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <system_error>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr int kBacklog = 128;

union SocketAddress {
    sockaddr_in6 v6;
    sockaddr_in v4;
    sockaddr any;
};

SocketAddress socket_address(const IpAddress& ip, std::uint16_t port) {
    SocketAddress address{};
    if (ip.is_v4()) {
        address.v4.sin_family = AF_INET;
        address.v4.sin_port = htons(port);
        std::memcpy(&address.v4.sin_addr, &ip.bytes[12], sizeof address.v4.sin_addr);
    } else {
        address.v6.sin6_family = AF_INET6;
        address.v6.sin6_port = htons(port);
        std::memcpy(&address.v6.sin6_addr, ip.bytes.data(), ip.bytes.size());
    }
    return address;
}

/// On success, fills in the descriptor and the port of `listening` and returns 0. Otherwise returns errno.
int try_to_listen(const IpAddress& ip, ListeningSocket& listening) {
    SocketAddress address = socket_address(ip, listening.address.port);
    socklen_t size = sizeof address;
    const int yes = 1;
    FileDescriptor fresh(socket(address.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    if (!fresh.is_open() || setsockopt(fresh.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(fresh.get(), &address.any, size) != 0 || listen(fresh.get(), kBacklog) != 0 ||
        getsockname(fresh.get(), &address.any, &size) != 0) {
        return errno;
    }
    listening.descriptor = std::move(fresh);
    listening.address.port = ntohs(ip.is_v4() ? address.v4.sin_port : address.v6.sin6_port);
    return 0;
}

UsageError not_an_address(std::string_view text) {
    return UsageError(
        formatted("cannot listen on '{}': give a port up to 65535, an IP address, or both as in "
                  "127.0.0.1:4068 or [::1]:4068",
                  printable(text)));
}

}  // namespace

ListenAddress ListenAddress::parse(std::string_view text, std::uint16_t default_port) {
    if (const std::optional<IpAddress> ip = IpAddress::parse(text)) return {ip->text(), default_port};
    const std::size_t colon = text.rfind(':');
    const bool has_host = colon != std::string_view::npos && colon > 0;
    const std::optional<IpAddress> ip = IpAddress::parse(has_host ? text.substr(0, colon) : "localhost");
    const std::optional<std::uint64_t> port = parse_unsigned(text.substr(colon + 1));
    if (!ip || !port || *port > UINT16_MAX) throw not_an_address(text);
    return {ip->text(), static_cast<std::uint16_t>(*port)};
}

std::string ListenAddress::text() const {
    return host.find(':') == std::string::npos ? formatted("{}:{}", host, port)
                                               : formatted("[{}]:{}", host, port);
}

ListeningSocket listen_on(const ListenAddress& address, unsigned further_ports, std::string_view option) {
    const std::optional<IpAddress> ip = IpAddress::parse(address.host);
    if (!ip) throw not_an_address(address.host);
    ListeningSocket listening{FileDescriptor(), address};
    int error = try_to_listen(*ip, listening);
    for (; error == EADDRINUSE && further_ports > 0 && listening.address.port < UINT16_MAX; --further_ports) {
        ++listening.address.port;
        error = try_to_listen(*ip, listening);
    }
    if (error == 0) return listening;
    throw Error(ExitCode::initialisation,
                formatted("cannot listen on {}: {}; give {} another address or port", address.text(),
                          std::system_category().message(error), option));
}

AcceptedSocket accept_from(const FileDescriptor& listening) {
    SocketAddress peer{};
    socklen_t size = sizeof peer;
    AcceptedSocket accepted{
        FileDescriptor(accept4(listening.get(), &peer.any, &size, SOCK_NONBLOCK | SOCK_CLOEXEC)), {}};
    if (peer.any.sa_family == AF_INET) {
        accepted.peer = IpAddress::from_v4(&peer.v4.sin_addr);
    } else {
        std::memcpy(accepted.peer.bytes.data(), &peer.v6.sin6_addr, accepted.peer.bytes.size());
    }
    return accepted;
}

RequestLimits within_descriptor_limit(RequestLimits limits) {
    rlimit descriptors{};
    if (getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return limits;
    limits.max_clients =
        static_cast<unsigned>(std::clamp<rlim_t>(descriptors.rlim_cur / 16, 1, limits.max_clients));
    return limits;
}

void poll_until(std::span<pollfd> interests, Instant deadline) {
    const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(time_until(deadline));
    poll(interests.data(), interests.size(), static_cast<int>(timeout.count()));
}

Instant connection_deadline(Instant opened, const RequestLimits& limits, std::size_t clients) {
    return opened + (clients >= limits.max_clients ? limits.max_time / 10 : limits.max_time);
}

}  // namespace ccminer
