// What a protocol needs for one connection to a pool, and the ways in which a connection ends.
#pragma once

#include <stdexcept>

#include "net/events.h"
#include "net/pool_settings.h"

namespace ccminer {

/// The pool cannot be used just now. The text is fit to show.
struct PoolError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The pool gives jobs, but mining them earns nothing. However long the connection has lasted, it has failed.
struct WorkIsInVain : PoolError {
    using PoolError::PoolError;
};

/// The pool wants to be called again, perhaps at another address.
struct Redirect : std::runtime_error {
    Redirect(const std::string& cause, Url to, std::chrono::milliseconds after = {})
        : std::runtime_error(cause), url(std::move(to)), wait(after) {}
    Url url;
    std::chrono::milliseconds wait;
};

struct PoolContext {
    std::size_t pool = 0;
    std::uint64_t connection = 0;
    PoolSettings settings;  ///< with the URL and login of this connection
    const NetworkSettings* network = nullptr;
    EventQueue* events = nullptr;
    bool takes_offers = true;  ///< of another protocol; not after one has failed
    bool is_checkup = false;   ///< the connection only finds out whether the pool could be mined

    /// The longest wait for anything that the pool owes.
    [[nodiscard]] std::chrono::milliseconds reply_timeout() const;
    /// Whether the pool may send the miner there.
    [[nodiscard]] bool may_follow(const Url& url) const;
    /// Text from the pool, printable, and without the password even if the pool repeats it.
    [[nodiscard]] std::string safe(std::string_view text, std::size_t max_bytes = 256) const;
    /// Logs traffic under -P. `arrow` is '>' for sent and '<' for received.
    void dump(char arrow, std::string_view text) const;
    /// Sets what follows from the pool, the job's first header and its extranonce2_size.
    void describe(PoolJob& job, const Header& header) const;
};

/// Keeps a pool from filling the log: admits a burst of lines, then one a second.
class LogBudget {
public:
    [[nodiscard]] bool admits();

private:
    Instant spent_until_;
};

/// "30 seconds" or "0.25 seconds".
[[nodiscard]] std::string seconds_text(Seconds duration);

}  // namespace ccminer
