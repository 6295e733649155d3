// Shares on their way from the workers to a Stratum connection. Between connections they wait, since the pool
// may resume the session.
#pragma once

#include <deque>
#include <unordered_set>

#include "net/events.h"
#include "util/event_fd.h"

namespace ccminer {

struct StratumJob;

struct StratumShare {
    Share share;
    const StratumJob* job = nullptr;  ///< the share's
    bool is_repeat = false;           ///< it was sent on an earlier connection, and not answered
};

/// Thread-safe. Every share that goes in either comes out or is reported as dropped.
class ShareQueue {
public:
    explicit ShareQueue(EventQueue& events) : events_(events) {}

    void push(StratumShare entry);
    /// Blocks wait in a line of their own, so that lesser shares can neither delay nor displace them.
    [[nodiscard]] std::optional<StratumShare> pop_block() { return pop(blocks_); }
    [[nodiscard]] std::optional<StratumShare> pop_share() { return pop(shares_); }
    /// Signalled by each push().
    [[nodiscard]] const EventFd& arrivals() const { return arrivals_; }

    void open();
    /// Drops what is waiting, and all that comes until open().
    void close();

private:
    using Line = std::deque<StratumShare>;

    [[nodiscard]] std::optional<StratumShare> pop(Line& line);
    [[nodiscard]] bool is_new(const Header& header);

    EventQueue& events_;
    EventFd arrivals_;
    std::mutex mutex_;
    bool is_open_ = false;
    Line blocks_;
    Line shares_;
    /// Fingerprints of the latest headers. ExtranonceCounters already keeps work from repeating; this also
    /// covers a pool that cuts the same coinbase in two ways.
    std::unordered_set<std::size_t> seen_;
    std::deque<std::size_t> seen_in_order_;
};

}  // namespace ccminer
