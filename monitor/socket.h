// What both listeners need of the system's sockets.
#pragma once

#include <poll.h>

#include <span>
#include <stop_token>

#include "monitor/ip_address.h"
#include "monitor/listener.h"
#include "util/descriptor.h"

namespace ccminer {

struct ListeningSocket {
    FileDescriptor descriptor;  ///< never blocks
    ListenAddress address;      ///< with the port that it got
};

/// While the port is busy, tries up to `further_ports` after it. Throws Error, naming `option` as the remedy.
[[nodiscard]] ListeningSocket listen_on(const ListenAddress& address, unsigned further_ports,
                                        std::string_view option);

struct AcceptedSocket {
    FileDescriptor descriptor;  ///< never blocks; closed if there was none to accept
    IpAddress peer;
};

[[nodiscard]] AcceptedSocket accept_from(const FileDescriptor& listening);

/// Leaves a listener's clients a sixteenth of `ulimit -n` at most. Idle ones could otherwise take the
/// descriptors that it needs to reconnect to a pool or to save a block.
[[nodiscard]] RequestLimits within_descriptor_limit(RequestLimits limits);

void poll_until(std::span<pollfd> interests, Instant deadline);

/// When a connection must be over. While every place is taken it gets a tenth of the time, so that idle
/// clients cannot keep others out for long.
[[nodiscard]] Instant closing_time(Instant opened, const RequestLimits& limits, std::size_t clients);

}  // namespace ccminer
