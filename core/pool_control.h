// What monitoring may read from the list of pools, and do to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ccminer {

/// The facts about one pool or node that cannot be counted from its jobs and verdicts. No text here holds a
/// password or a control character.
struct PoolStatus {
    std::string name;  ///< --pool-name, else "host:port"
    std::string url;
    std::string user;       ///< empty for a node, whose login is a secret
    std::string algorithm;  ///< as given to -a
    /// Whether this is the pool that is being mined, or that the miner is connecting to.
    bool active = false;
    bool connected = false;
    /// Whether its latest connection failed. A backup that is down is tried again until it answers.
    bool down = false;
    bool disabled = false;
    std::uint64_t disconnects = 0;
    std::uint64_t connected_seconds = 0;  ///< over all of its connections
    std::size_t extranonce2_size = 0;
    /// The whole network's hashes a second. Only a node reports this.
    std::optional<double> network_rate;
    std::string last_error;  ///< why it last failed, or empty
    /// Why the pool earns nothing although it is connected, with the remedy. It is empty while there is no
    /// such problem.
    std::string problem;
};

/// Any thread may call these methods, and none of them waits for the network.
class PoolControl {
public:
    virtual ~PoolControl() = default;

    /// Returns one status for each pool, in the order of Job::pool. The list never changes its length.
    [[nodiscard]] virtual std::vector<PoolStatus> status() const = 0;
    /// Switches to the given pool, or to the next one, and makes it the primary. Returns false if there is no
    /// such pool or if it is disabled.
    virtual bool switch_to(std::optional<std::size_t> pool) = 0;
    /// Gives the active pool a new URL, and the login in that URL if it has one. Returns false if the text is
    /// not a pool's URL.
    virtual bool set_url(std::string_view url) = 0;
};

}  // namespace ccminer
