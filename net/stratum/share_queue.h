// Holds shares on their way from the workers to a Stratum connection. They stay queued between two
// connections, since the pool may resume the session.
#pragma once

#include <deque>
#include <unordered_set>

#include "net/events.h"
#include "util/event_fd.h"

namespace ccminer {

struct StratumJob;

struct StratumShare {
    Share share;
    const StratumJob* job = nullptr;  ///< share.job, as its real type
    /// True if the share was sent on an earlier connection, and got no answer.
    bool is_repeat = false;
};

/// Thread-safe. Every share that goes in either comes out or is reported as dropped.
class ShareQueue {
public:
    explicit ShareQueue(EventQueue& events) : events_(events) {}

    void push(StratumShare entry);
    /// Blocks have a queue of their own, so that other shares can neither delay nor displace them. Both
    /// methods return std::nullopt if their queue is empty.
    [[nodiscard]] std::optional<StratumShare> pop_block() { return pop(blocks_); }
    [[nodiscard]] std::optional<StratumShare> pop_share() { return pop(shares_); }
    /// Returns an event that each push() signals.
    [[nodiscard]] const EventFd& arrivals() const { return arrivals_; }

    void open();
    /// Drops the waiting shares, and all that are pushed until the next open().
    void close();

private:
    using Queue = std::deque<StratumShare>;

    [[nodiscard]] std::optional<StratumShare> pop(Queue& queue);
    [[nodiscard]] bool is_new(const Header& header);

    EventQueue& events_;
    EventFd arrivals_;
    std::mutex mutex_;
    bool is_open_ = false;
    Queue blocks_;
    Queue shares_;
    /// Fingerprints of the latest headers, so that no share is sent twice. ExtranonceCounters already keeps
    /// work from repeating, but not if a pool splits the same coinbase at two different places.
    std::unordered_set<std::size_t> seen_;
    std::deque<std::size_t> seen_in_order_;
};

}  // namespace ccminer
