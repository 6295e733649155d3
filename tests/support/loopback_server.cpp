#include "tests/support/loopback_server.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace ccminer::test {
namespace {

template <class Address>
std::uint16_t listen_at(int listener, Address address, in_port_t Address::*port) {
    const int on = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(listener, generic, size) != 0 || listen(listener, 64) != 0 ||
        getsockname(listener, generic, &size) != 0) {
        const int cause = errno;
        close(listener);
        throw std::system_error(cause, std::generic_category(), "cannot listen on loopback");
    }
    return ntohs(address.*port);
}

std::uint16_t listen_on_loopback(int listener, std::uint16_t port, bool ipv6) {
    if (ipv6) {
        return listen_at(listener, sockaddr_in6{AF_INET6, htons(port), 0, in6addr_loopback, 0},
                         &sockaddr_in6::sin6_port);
    }
    return listen_at(listener, sockaddr_in{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}},
                     &sockaddr_in::sin_port);
}

}  // namespace

Peer::~Peer() {
    ::close(socket_);
}

bool Peer::fill() {
    std::array<char, 16384> bytes{};
    const ssize_t count = is_ended_ ? 0 : recv(socket_, bytes.data(), bytes.size(), 0);
    if (count > 0) buffer_.append(bytes.data(), count);
    return count > 0;
}

std::optional<std::string> Peer::read_line() {
    while (buffer_.find('\n') == std::string::npos) {
        if (!fill()) return std::nullopt;
    }
    std::string line = read(buffer_.find('\n') + 1).value_or("");
    line.erase(line.find_last_not_of("\r\n") + 1);
    return line;
}

std::optional<std::string> Peer::read(std::size_t count) {
    while (buffer_.size() < count) {
        if (!fill()) return std::nullopt;
    }
    std::string bytes = buffer_.substr(0, count);
    buffer_.erase(0, count);
    return bytes;
}

bool Peer::send(std::string_view bytes) {
    const std::lock_guard lock(send_mutex_);
    while (!bytes.empty()) {
        const ssize_t count = is_ended_ ? 0 : ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count <= 0) return false;
        bytes.remove_prefix(count);
    }
    return true;
}

void Peer::close() {
    is_ended_ = true;
    shutdown(socket_, SHUT_RDWR);
}

void Peer::reset() {
    const linger abort{1, 0};
    setsockopt(socket_, SOL_SOCKET, SO_LINGER, &abort, sizeof abort);
    is_ended_ = true;
    shutdown(socket_, SHUT_RD);  // wakes the reader, after which the destructor sends the reset
}

void Peer::stall() const {
    while (!is_ended_) std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

LoopbackServer::LoopbackServer(Handler handler, std::uint16_t port, bool ipv6)
    : handler_(std::move(handler)),
      ipv6_(ipv6),
      listener_(socket(ipv6 ? AF_INET6 : AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)),
      port_(listen_on_loopback(listener_, port, ipv6)),
      acceptor_([this] { accept_connections(); }) {}

LoopbackServer::~LoopbackServer() {
    shutdown(listener_, SHUT_RDWR);
    acceptor_.join();
    close(listener_);
    {
        const std::lock_guard lock(mutex_);
        for (const Worker& worker : workers_) {
            if (worker.peer) worker.peer->close();
        }
    }
    for (Worker& worker : workers_) worker.thread.join();
}

std::string LoopbackServer::authority() const {
    return (ipv6_ ? "[::1]:" : "127.0.0.1:") + std::to_string(port_);
}

void LoopbackServer::set_down(bool is_down) {
    is_down_ = is_down;
    if (is_down) reset_connections();
}

void LoopbackServer::reset_connections() {
    const std::lock_guard lock(mutex_);
    for (const Worker& worker : workers_) {
        if (worker.peer) worker.peer->reset();
    }
}

void LoopbackServer::accept_connections() {
    while (true) {
        const int accepted = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
        if (accepted < 0 && (errno == ECONNABORTED || errno == EINTR)) continue;
        if (accepted < 0) return;
        const int on = 1;
        setsockopt(accepted, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        auto peer = std::make_unique<Peer>(accepted);
        ++connections_;

        const std::lock_guard lock(mutex_);
        if (is_down_) {
            peer->reset();
            continue;
        }
        workers_.remove_if([](const Worker& worker) { return !worker.peer; });
        Worker& worker = workers_.emplace_back(Worker{std::move(peer), {}});
        worker.thread = std::jthread([this, &worker] {
            handler_(*worker.peer);
            const std::lock_guard finishing(mutex_);
            worker.peer.reset();
        });
    }
}

bool comes_true(const std::function<bool()>& condition, std::chrono::seconds deadline) {
    const auto end = std::chrono::steady_clock::now() + deadline;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > end) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

}  // namespace ccminer::test
