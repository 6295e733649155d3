// The two monitoring listeners: ccminer's protocol of port 4068, and HTTP.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "rig/settings.h"
#include "rig/stats.h"

namespace ccminer {

struct ListenAddress {
    std::string host = "127.0.0.1";  ///< an IPv4 or IPv6 address
    std::uint16_t port = 0;          ///< 0: any free one

    /// Reads "IP:PORT", "[IPv6]:PORT", "IP" or "PORT"; "localhost" is 127.0.0.1. Throws UsageError.
    [[nodiscard]] static ListenAddress parse(std::string_view text, std::uint16_t default_port);
    [[nodiscard]] std::string text() const;
};

struct RequestLimits {
    std::size_t max_bytes = 8192;
    Seconds max_time{5};  ///< for a whole connection
    unsigned max_clients = 32;
};

/// What the listeners show and steer. They call it on their own threads.
struct Monitored {
    std::function<Stats()> stats;
    PoolControl* pools = nullptr;  ///< for `switchpool` and `seturl`; may be null
    std::function<void()> quit;    ///< for `quit`; may be empty
};

constexpr std::uint16_t kRigApiPort = 4068;
constexpr std::uint16_t kHttpPort = 4080;

struct RigApiSettings {
    ListenAddress address{.port = kRigApiPort};
    /// False while -b was not given: then a busy port gives way to the next, and "0/0" in `allow` binds
    /// 0.0.0.0.
    bool address_given = false;
    std::string allow;   ///< --api-allow: "[G:]ip[/bits],..."; if empty, whoever reaches the address may read
    std::string groups;  ///< --api-groups: "G:command:command,..."
    bool remote = false;   ///< --api-remote: any client may read
    bool control = false;  ///< --api-control: clients that `allow` puts in group W (or the like) may steer
    RequestLimits limits;

    /// Throws UsageError for a malformed list, or `control` without anyone to use it. Opens nothing.
    void check() const;
};

struct HttpSettings {
    ListenAddress address{.port = kHttpPort};
    RequestLimits limits;
};

/// Serves on its own thread until it is destroyed.
class Listener {
public:
    virtual ~Listener() = default;
    [[nodiscard]] virtual ListenAddress address() const = 0;
};

/// Both log where they listen, and throw Error with ExitCode::initialisation if they cannot.
[[nodiscard]] std::unique_ptr<Listener> start_rig_api(const RigApiSettings& settings, Monitored monitored);
[[nodiscard]] std::unique_ptr<Listener> start_http(const HttpSettings& settings, Monitored monitored);

}  // namespace ccminer
