// What the other threads tell the failover, which alone talks to the miner.
#pragma once

#include <condition_variable>
#include <mutex>
#include <variant>
#include <vector>

#include "net/pool_job.h"
#include "net/transport/url.h"

namespace ccminer {

class SavedBlock;

struct JobArrived {
    std::uint64_t connection = 0;
    std::shared_ptr<const PoolJob> job;
};

struct ShareJudged {
    Share share;
    Verdict verdict;
    bool is_explained = false;  ///< the client knows why it was rejected, and has adapted
};

/// The miner has solved a block of this pool's work, and other nodes may want it too.
struct BlockSolved {
    std::size_t pool = 0;
    std::shared_ptr<SavedBlock> block;
};

/// A connection that was made only as a checkup has found its node fit for mining.
struct CheckupPassed {
    std::uint64_t connection = 0;
};

/// A standing trouble that the user must mend, with its remedy; an empty text once it is gone.
struct ProblemChanged {
    std::uint64_t connection = 0;
    std::string text;
};

struct ConnectionEnded {
    std::uint64_t connection = 0;
    std::string cause;
    bool is_hopeless = false;     ///< only other settings can help
    std::optional<Url> redirect;  ///< where the pool wants to be called instead, after `wait`
    std::chrono::milliseconds wait{};
    bool was_in_vain = false;  ///< its jobs earned nothing
};

struct SwitchAsked {
    std::optional<std::size_t> pool;
};

struct UrlChanged {
    Url url;
};

struct WorkWanted {};

struct PoolDeclined {
    std::size_t pool = 0;
    Error cause;
};

using PoolEvent = std::variant<JobArrived, ShareJudged, BlockSolved, CheckupPassed, ProblemChanged,
                               ConnectionEnded, SwitchAsked, UrlChanged, WorkWanted, PoolDeclined>;

/// Any thread posts; one collects.
class EventQueue {
public:
    void post(PoolEvent event);
    /// Reports a share that was never sent or never answered.
    void drop(const Share& share, std::string reason);
    /// All events so far, in order. Empty only after the deadline or a stop.
    [[nodiscard]] std::vector<PoolEvent> collect(Instant deadline, const std::stop_token& stop);

private:
    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::vector<PoolEvent> events_;
};

}  // namespace ccminer
