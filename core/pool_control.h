// What monitoring may read from the list of pools, and do to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ccminer {

/// What cannot be counted from jobs and verdicts. No text holds a password or a control character.
struct PoolStatus {
    std::string name;  ///< --pool-name, else "host:port"
    std::string url;
    std::string user;       ///< empty for a node, whose login is a secret
    std::string algorithm;  ///< as given to -a
    bool active = false;    ///< being mined, or being tried
    bool connected = false;
    bool down = false;  ///< its latest connection failed; a backup that is down is tried until it is not
    bool disabled = false;
    std::uint64_t disconnects = 0;
    std::uint64_t connected_seconds = 0;  ///< over all of its connections
    std::size_t extranonce2_size = 0;
    std::optional<double> network_rate;  ///< hashes per second; only nodes tell
    std::string last_error;              ///< why it last failed, or empty
    /// Why it earns nothing although it is connected, with the remedy; empty once that is mended.
    std::string problem;
};

/// Any thread may call; no call waits for the network.
class PoolControl {
public:
    virtual ~PoolControl() = default;

    /// One for each pool, in the order of Job::pool. The list never changes its length.
    [[nodiscard]] virtual std::vector<PoolStatus> status() const = 0;
    /// Moves to that pool, or to the next one, and makes it the primary. False if there is no such pool or it
    /// is disabled.
    virtual bool switch_to(std::optional<std::size_t> pool) = 0;
    /// Gives the active pool a new address, with the login that it holds if any. False if it is no pool URL.
    virtual bool set_url(std::string_view url) = 0;
};

}  // namespace ccminer
