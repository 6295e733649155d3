// The socket calls that both listeners use.
#pragma once

#include <poll.h>

#include <span>

#include "monitor/ip_address.h"
#include "monitor/listener.h"
#include "util/descriptor.h"

namespace ccminer {

struct ListeningSocket {
    FileDescriptor descriptor;  ///< non-blocking
    ListenAddress address;      ///< with the port that was actually bound
};

/// If the port is busy, tries up to `further_ports` ports after it. Throws an Error that names `option` as
/// the remedy if it cannot listen.
[[nodiscard]] ListeningSocket listen_on(const ListenAddress& address, unsigned further_ports,
                                        std::string_view option);

struct AcceptedSocket {
    FileDescriptor descriptor;  ///< non-blocking; it is not open if no client could be accepted
    IpAddress peer;
};

[[nodiscard]] AcceptedSocket accept_from(const FileDescriptor& listening);

/// Returns the limits with max_clients cut to a sixteenth of `ulimit -n`. Idle clients could otherwise take
/// the descriptors that the miner needs to reconnect to a pool or to save a block.
[[nodiscard]] RequestLimits within_descriptor_limit(RequestLimits limits);

void poll_until(std::span<pollfd> interests, Instant deadline);

/// Returns when a connection is to be closed. While the listener has its full number of clients, each gets
/// only a tenth of the usual time, so that idle clients cannot keep others out for long.
[[nodiscard]] Instant connection_deadline(Instant opened, const RequestLimits& limits, std::size_t clients);

}  // namespace ccminer
