// What the protocol threads tell the failover, which alone talks to the miner.
#pragma once

#include <condition_variable>
#include <mutex>
#include <variant>
#include <vector>

#include "core/work_source.h"
#include "net/transport/url.h"

namespace ccminer {

/// A job of any protocol.
struct PoolJob : Job {
    Hash256 parent{};  ///< the block that it builds on
    std::size_t extranonce2_size = 0;
    std::optional<double> network_rate;
};

struct JobArrived {
    std::uint64_t connection = 0;
    std::shared_ptr<const PoolJob> job;
};

struct ShareJudged {
    Share share;
    Verdict verdict;
};

struct ConnectionEnded {
    std::uint64_t connection = 0;
    std::string cause;
    bool is_hopeless = false;     ///< only other settings can help
    std::optional<Url> redirect;  ///< where the pool wants to be called instead, after `wait`
    std::chrono::milliseconds wait{};
};

struct SwitchAsked {
    std::optional<std::size_t> pool;
};

struct UrlChanged {
    Url url;
};

using PoolEvent = std::variant<JobArrived, ShareJudged, ConnectionEnded, SwitchAsked, UrlChanged>;

/// Any thread posts; one collects.
class EventQueue {
public:
    void post(PoolEvent event);
    /// Reports a share that was never sent or never answered.
    void drop(const Share& share, std::string reason);
    /// All events so far, in order. Empty only after the deadline or a stop.
    [[nodiscard]] std::vector<PoolEvent> collect(std::chrono::steady_clock::time_point deadline,
                                                 const std::stop_token& stop);

private:
    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::vector<PoolEvent> events_;
};

}  // namespace ccminer
