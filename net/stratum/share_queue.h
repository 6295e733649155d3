// Shares on their way from the workers to a Stratum connection, which they may outlast.
#pragma once

#include <deque>
#include <unordered_set>

#include "net/events.h"

namespace ccminer {

/// Thread-safe. Every share that goes in either comes out once or is reported as dropped.
class ShareQueue {
public:
    explicit ShareQueue(EventQueue& events) : events_(events) {}

    void push(const Share& share);
    [[nodiscard]] std::optional<Share> pop();

    void open();
    /// Drops what is waiting, and all that comes until open().
    void close();

private:
    [[nodiscard]] bool is_new(const Header& header);

    EventQueue& events_;
    std::mutex mutex_;
    bool is_open_ = false;
    std::deque<Share> waiting_;
    /// Fingerprints of the latest headers. ExtranonceCounters already keeps work from repeating; this also
    /// covers a pool that cuts the same coinbase in two ways.
    std::unordered_set<std::size_t> seen_;
    std::deque<std::size_t> seen_in_order_;
};

}  // namespace ccminer
