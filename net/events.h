// The events that other threads send to the failover. Only the failover's thread calls the miner, so
// everything that a connection or the API has to say goes through this queue.
#pragma once

#include <condition_variable>
#include <mutex>
#include <variant>
#include <vector>

#include "net/pool_job.h"
#include "net/transport/url.h"

namespace ccminer {

class SavedBlock;

/// A connection has received a job. Here and below, `connection` is the number in PoolContext::connection.
struct JobArrived {
    std::uint64_t connection = 0;
    std::shared_ptr<const PoolJob> job;
};

/// A share has its verdict from the server, or was dropped.
struct ShareJudged {
    Share share;
    Verdict verdict;
    /// True if the client knows why the share was rejected and has adapted, so the user needs no advice.
    bool is_explained = false;
};

/// The miner has solved a block with work from `pool`. The failover sends it to the other nodes too.
struct BlockSolved {
    std::size_t pool = 0;
    std::shared_ptr<SavedBlock> block;
};

/// A checkup has found that its node could be mined. A Stratum checkup says the same with its first job.
struct CheckupPassed {
    std::uint64_t connection = 0;
};

/// A lasting problem that the user must solve, such as a locked wallet. `text` gives the problem and its
/// remedy, and is empty once the problem is gone.
struct ProblemChanged {
    std::uint64_t connection = 0;
    std::string text;
};

/// A connection has failed, or the pool has asked for a new one.
struct ConnectionEnded {
    std::uint64_t connection = 0;
    std::string cause;
    /// True if no retry can help, and only other settings can.
    bool is_permanent = false;
    /// The address at which the pool wants the next connection, after `wait`.
    std::optional<Url> redirect;
    std::chrono::milliseconds wait{};
    bool left_shares_unanswered = false;  ///< it ended with SharesUnanswered
};

/// The API's `switchpool`. Without a pool, it means the next one.
struct SwitchAsked {
    std::optional<std::size_t> pool;
};

/// The API's `seturl`.
struct UrlChanged {
    Url url;
};

/// The present job is running out of work.
struct WorkWanted {};

/// This pool can never be mined, for example because no device has the memory for its N.
struct PoolDeclined {
    std::size_t pool = 0;
    Error cause;
};

using PoolEvent = std::variant<JobArrived, ShareJudged, BlockSolved, CheckupPassed, ProblemChanged,
                               ConnectionEnded, SwitchAsked, UrlChanged, WorkWanted, PoolDeclined>;

/// Any thread may post events. One thread collects them.
class EventQueue {
public:
    void post(PoolEvent event);
    /// Reports a share that was never sent or never answered.
    void drop(const Share& share, std::string reason);
    /// Waits for an event, and returns all that have been posted, in order. The result is empty only after
    /// the deadline or a stop.
    [[nodiscard]] std::vector<PoolEvent> collect(Instant deadline, const std::stop_token& stop);

private:
    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::vector<PoolEvent> events_;
};

}  // namespace ccminer
