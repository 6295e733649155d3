// A TCP or TLS connection that never blocks once it stands.
#pragma once

#include "net/transport/transfer.h"
#include "util/event_fd.h"

namespace ccminer {

/// The other side closed or reset the connection.
struct HangUp : PoolError {
    using PoolError::PoolError;
};

class Connection {
public:
    /// Connects to the context's URL. Throws PoolError or Interrupted.
    Connection(const PoolContext& context, const std::stop_token& stop);

    /// Some of the bytes that have arrived, valid until the next call; empty if none have. Throws HangUp.
    [[nodiscard]] std::string_view receive();
    /// Sends what the socket takes and keeps the rest for the next call.
    /// Throws HangUp, or PoolError when the pool has stopped reading.
    void send(std::string_view bytes);
    /// Sleeps until receive() or send() can make progress or `wake` is signalled.
    void wait(const EventFd& wake, std::chrono::milliseconds longest);

private:
    Transfer transfer_;
    curl_socket_t socket_ = CURL_SOCKET_BAD;
    std::chrono::milliseconds reply_timeout_;
    std::string received_ = std::string(16384, '\0');
    /// TLS wants an interrupted write repeated from the same buffer, so new bytes wait apart.
    std::string sending_;
    std::string waiting_;
    Instant last_progress_;
};

}  // namespace ccminer
