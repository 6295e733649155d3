// The two monitoring listeners: ccminer's protocol of port 4068, and HTTP.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "rig/settings.h"
#include "rig/stats.h"

namespace ccminer {

struct ListenAddress {
    std::string host = "127.0.0.1";  ///< an IPv4 or IPv6 address
    std::uint16_t port = 0;          ///< 0 means any free port

    /// Reads "IP:PORT", "[IPv6]:PORT", "IP" or "PORT"; "localhost" is 127.0.0.1. Throws UsageError.
    [[nodiscard]] static ListenAddress parse(std::string_view text, std::uint16_t default_port);
    [[nodiscard]] std::string text() const;
};

struct RequestLimits {
    std::size_t max_bytes = 8192;  ///< the size of a request
    Seconds max_time{5};           ///< how long a connection may stay open
    unsigned max_clients = 32;
};

/// The run that the listeners show and control. They call these members on their own threads.
struct Monitored {
    std::function<Stats()> stats;
    PoolControl* pools = nullptr;  ///< for `switchpool` and `seturl`; may be null
    std::function<void()> quit;    ///< for `quit`; may be empty
    std::stop_token stop{};        ///< fires when a signal or `quit` stops the run
};

constexpr std::uint16_t kRigApiPort = 4068;
constexpr std::uint16_t kHttpPort = 4080;

struct RigApiSettings {
    ListenAddress address{.port = kRigApiPort};
    /// Whether --api-bind was given. If it was not, the API tries the next port while one is busy, and "0/0"
    /// in `allow` makes it listen on 0.0.0.0.
    bool address_given = false;
    std::string allow;   ///< --api-allow: "[G:]ip[/bits],..."; if empty, whoever reaches the address may read
    std::string groups;  ///< --api-groups: "G:command:command,..."
    bool remote = false;   ///< --api-remote: any client may read
    bool control = false;  ///< --api-control: enables the control commands for the groups that have them
    RequestLimits limits;

    /// Throws UsageError if a list is malformed, or if `control` is set and no client may use it. It opens no
    /// socket.
    void check() const;
};

struct HttpSettings {
    ListenAddress address{.port = kHttpPort};
    RequestLimits limits;
    Seconds linger{3};  ///< how long the final status is served after the run, if a client is polling it
};

/// A listener serves on its own thread until it is destroyed.
class Listener {
public:
    virtual ~Listener() = default;
    [[nodiscard]] virtual ListenAddress address() const = 0;
};

// Both functions log where they listen, and throw Error with ExitCode::initialisation if they cannot listen.

[[nodiscard]] std::unique_ptr<Listener> start_rig_api(const RigApiSettings& settings, Monitored monitored);
/// Destroying this listener marks the run as ended, and as failed if an exception is what destroys it. The
/// destructor then waits for `settings.linger` if a client is polling /status.
[[nodiscard]] std::unique_ptr<Listener> start_http(const HttpSettings& settings, Monitored monitored);

}  // namespace ccminer
