// A TCP server on loopback with a thread for each connection, on which the mock servers are built.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace ccminer::test {

/// One accepted connection. One thread reads; any thread may send or end it.
class Peer {
public:
    explicit Peer(int socket) : socket_(socket) {}
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    ~Peer();

    /// read_line() returns a line without its end. Both methods return std::nullopt once the connection has
    /// ended.
    std::optional<std::string> read_line();
    std::optional<std::string> read(std::size_t count);
    /// Returns false once the connection has ended.
    bool send(std::string_view bytes);

    void close();
    /// Ends the connection with a TCP reset.
    void reset();
    /// Neither reads nor writes until the server ends the connection.
    void stall() const;

    [[nodiscard]] bool is_ended() const { return is_ended_; }
    [[nodiscard]] int socket() const { return socket_; }

private:
    bool fill();

    int socket_;
    std::string buffer_;
    std::mutex send_mutex_;
    std::atomic<bool> is_ended_ = false;
};

class LoopbackServer {
public:
    using Handler = std::function<void(Peer&)>;

    /// Port 0 takes a free one. Throws std::system_error if it cannot listen.
    explicit LoopbackServer(Handler handler, std::uint16_t port = 0, bool ipv6 = false);
    LoopbackServer(const LoopbackServer&) = delete;
    LoopbackServer& operator=(const LoopbackServer&) = delete;
    ~LoopbackServer();

    [[nodiscard]] std::uint16_t port() const { return port_; }
    /// "127.0.0.1:PORT" or "[::1]:PORT"
    [[nodiscard]] std::string authority() const;
    [[nodiscard]] std::size_t connections() const { return connections_; }

    /// While it is down the server resets every connection, but keeps its port from other processes.
    void set_down(bool is_down);
    void reset_connections();

private:
    struct Worker {
        std::unique_ptr<Peer> peer;  ///< null once the handler has returned
        std::jthread thread;
    };

    void accept_connections();

    Handler handler_;
    bool ipv6_;
    int listener_;
    std::uint16_t port_ = 0;
    std::atomic<std::size_t> connections_ = 0;
    std::atomic<bool> is_down_ = false;
    std::mutex mutex_;
    std::list<Worker> workers_;
    std::jthread acceptor_;
};

/// Polls until the condition holds. Returns false if it has not held by the deadline.
[[nodiscard]] bool comes_true(const std::function<bool()>& condition,
                              std::chrono::seconds deadline = std::chrono::seconds(60));

}  // namespace ccminer::test
