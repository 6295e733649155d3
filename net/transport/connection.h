// A TCP or TLS connection for Stratum. Once it is connected, receiving and sending never block.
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

    /// Returns some of the bytes that have arrived, or an empty text if none have. The result is valid until
    /// the next call. Throws HangUp.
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
    /// TLS requires that an interrupted write is repeated from the same buffer. So `sending_` holds the bytes
    /// of that write, and newer bytes wait in `waiting_`.
    std::string sending_;
    std::string waiting_;
    Instant last_progress_;
};

}  // namespace ccminer
