// What the options say about pools and nodes.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "net/transport/url.h"
#include "pow/algorithm.h"

namespace ccminer {

/// When a pool reaches one of these limits, the miner moves to the next pool.
struct PoolLimits {
    std::optional<std::chrono::milliseconds> time;  ///< --pool-time-limit, for each connection
    std::optional<std::uint64_t> shares;       ///< --pool-shares-limit: answered shares in each connection
    std::optional<double> network_difficulty;  ///< --pool-max-diff
    std::optional<double> network_rate;        ///< --pool-max-rate, in hashes per second; nodes only
};

struct PoolSettings {
    /// -o. The login in the URL is used where `user` or `password` is empty.
    Url url;
    std::string user;       ///< -u, -O
    std::string password;   ///< -p, -O
    std::string name;       ///< --pool-name
    Algorithm algorithm;    ///< --pool-algo, else -a
    bool disabled = false;  ///< --pool-disabled
    PoolLimits limits;
    /// -f, --diff-factor, which divides the pool's difficulty; --diff-multiplier M is a factor of 1 / M.
    double difficulty_factor = 1;
    /// The --diff-multiplier as the user gave it, without the factor that the name cudaminer adds. Advice
    /// about rejected shares suggests a multiple of it.
    double given_multiplier = 1;
    /// -s, --pool-scantime: how long work is used if its server has no long polling and does not tell its
    /// tip.
    std::chrono::milliseconds scan_time = std::chrono::seconds(10);
    std::string coinbase_address;    ///< --coinbase-addr
    std::string coinbase_signature;  ///< --coinbase-sig
    std::string cookie_file;         ///< --cookie-file: a node's .cookie, in place of user and password

    /// Returns the pool's difficulty for a target whose network difficulty is 1.
    [[nodiscard]] double difficulty_scale() const {
        return algorithm.facts().difficulty_factor * difficulty_factor;
    }
};

/// The settings that apply to all pools.
struct NetworkSettings {
    /// -r: how many times a failed pool is tried again before the next one. The run ends when all pools have
    /// failed in a row. Without -r, the pools are tried in turn for ever.
    std::optional<unsigned> retries;
    bool loop_pools = false;  ///< --loop-pools: with -r, start over when all have failed
    /// -R: the longest wait between attempts. Waits start at a second and double up to it.
    std::chrono::milliseconds retry_pause = std::chrono::seconds(30);
    /// -T: how long a pool may be silent. Connecting, a login and a share's answer may take this long or 30
    /// s, whichever is less.
    std::chrono::milliseconds timeout = std::chrono::seconds(300);
    /// --primary-retry: the time between attempts to return from a backup to the primary pool. 0 means never.
    std::chrono::milliseconds primary_retry = std::chrono::seconds(60);

    std::string proxy;  ///< -x: [socks4|socks4a|socks5|socks5h|http://][user:password@]host[:port]
    /// The content of NO_PROXY, which may be empty, if the proxy comes from ALL_PROXY. It is std::nullopt for
    /// -x.
    std::optional<std::string> proxy_exceptions;
    std::string certificate_file;        ///< --cert: trust these certificates in place of the system's
    bool check_certificate = true;       ///< cleared by --no-cert-check
    std::string user_agent = "ccminer";  ///< --user-agent, else "ccminer/VERSION"

    bool long_poll = true;             ///< cleared by --no-longpoll
    bool follow_stratum = true;        ///< cleared by --no-stratum: obey a getwork server's X-Stratum
    bool subscribe_extranonce = true;  ///< cleared by --no-extranonce
    bool getblocktemplate = true;      ///< cleared by --no-gbt
    bool getwork = true;               ///< cleared by --no-getwork
    bool submit_stale = false;         ///< --submit-stale
    bool protocol_dump = false;        ///< -P
    bool allow_redirect = false;       ///< --allow-redirect: a pool may send the miner to another host

    /// --block-dir: where solved blocks wait until a node has answered. Empty means ccminer/blocks under
    /// $XDG_STATE_HOME or ~/.local/state.
    std::string block_directory;

    /// Returns the proxy for this URL, or an empty text if there is none. ALL_PROXY never applies to
    /// loopback. The hosts in NO_PROXY are left to libcurl.
    [[nodiscard]] std::string proxy_for(const Url& url) const {
        return proxy_exceptions && url.is_loopback() ? "" : proxy;
    }
};

}  // namespace ccminer
