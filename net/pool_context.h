// What a protocol needs for one connection to a pool, and the ways in which a connection ends.
#pragma once

#include <stdexcept>

#include "net/events.h"
#include "net/pool_settings.h"

namespace ccminer {

/// The pool cannot be used just now, but a retry may help. The text is safe to log.
struct PoolError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The pool sends jobs, but has stopped answering shares. This counts as a failure even if the connection had
/// worked well before.
struct SharesUnanswered : PoolError {
    using PoolError::PoolError;
};

/// The pool wants a new connection, perhaps at another address and after a wait.
struct Redirect : std::runtime_error {
    Redirect(const std::string& cause, Url to, std::chrono::milliseconds after = {})
        : std::runtime_error(cause), url(std::move(to)), wait(after) {}
    Url url;
    std::chrono::milliseconds wait;
};

struct PoolContext {
    /// The pool's position in the list.
    std::size_t pool = 0;
    /// A number that no other connection of this run has. It is 0 in a context that only serves to send a
    /// block.
    std::uint64_t connection = 0;
    PoolSettings settings;  ///< with the URL and login of this connection
    const NetworkSettings* network = nullptr;
    EventQueue* events = nullptr;
    /// Whether to follow a getwork server's X-Stratum header. It is false once that has been tried and has
    /// failed.
    bool follows_stratum_offers = true;
    /// True if the connection only finds out whether the pool could be mined.
    bool is_checkup = false;

    /// Returns the longest wait for a connection, an answer or the first job.
    [[nodiscard]] std::chrono::milliseconds reply_timeout() const;
    /// Whether the pool may redirect the miner to this URL. Another host, or leaving TLS, needs
    /// --allow-redirect.
    [[nodiscard]] bool may_follow(const Url& url) const;
    /// Returns text from the pool in a form that is safe to log: printable, at most `max_bytes` long, and
    /// without the password even if the pool repeats it.
    [[nodiscard]] std::string sanitized(std::string_view text, std::size_t max_bytes = 256) const;
    /// Logs traffic under -P. `arrow` is '>' for sent and '<' for received.
    void dump(char arrow, std::string_view text) const;
    /// Sets the fields that all jobs have, from this context and the job's first header. The job's
    /// extranonce2_size must be set already.
    void fill_in_job(PoolJob& job, const Header& header) const;
};

/// Keeps a pool from filling the log. It admits a burst of 30 lines, and then one a second.
class LogBudget {
public:
    [[nodiscard]] bool admits();

private:
    Instant spent_until_;
};

/// Returns a text such as "30 seconds" or "0.25 seconds".
[[nodiscard]] std::string seconds_text(Seconds duration);

}  // namespace ccminer
