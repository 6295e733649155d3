// What both listeners need of the system's sockets.
#pragma once

#include <poll.h>

#include <span>
#include <stop_token>
#include <utility>

#include "api/ip_address.h"
#include "api/listener.h"

namespace ccminer {

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int get() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    int release() { return std::exchange(number_, -1); }

private:
    int number_;
};

struct ListeningSocket {
    Descriptor descriptor;  ///< never blocks
    ListenAddress address;  ///< with the port that it got
};

/// While the port is busy, tries up to `further_ports` after it. Throws Error, naming `option` as the remedy.
[[nodiscard]] ListeningSocket listen_on(ListenAddress address, unsigned further_ports,
                                        std::string_view option);

struct AcceptedSocket {
    Descriptor descriptor;  ///< never blocks; closed if there was none to accept
    IpAddress peer;
};

[[nodiscard]] AcceptedSocket accept_from(const Descriptor& listening);

/// A descriptor that becomes readable on signal(), so that poll() can be woken.
class WakeEvent {
public:
    WakeEvent();
    void signal() const;
    [[nodiscard]] pollfd interest() const { return {descriptor_.get(), POLLIN, 0}; }

private:
    Descriptor descriptor_;
};

void poll_until(std::span<pollfd> interests, Instant deadline);

/// When a connection must be over. While every place is taken it gets a tenth of the time, so that idle
/// clients cannot keep others out for long.
[[nodiscard]] Instant closing_time(Instant opened, const RequestLimits& limits, std::size_t clients);

}  // namespace ccminer
