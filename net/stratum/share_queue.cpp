#include "net/stratum/share_queue.h"

#include "net/limits.h"

namespace ccminer {

void ShareQueue::push(StratumShare entry) {
    const Share& share = entry.share;
    const std::lock_guard lock(mutex_);
    Queue& queue = share.is_block() ? blocks_ : shares_;
    if (!is_open_) return events_.drop(share, "its pool is not connected");
    if (queue.size() == limits::kQueuedShares) return events_.drop(share, "too many shares are waiting");
    if (!entry.is_repeat && !is_new(share.work.header)) return events_.drop(share, "it was found before");
    queue.push_back(std::move(entry));
    arrivals_.signal();
}

std::optional<StratumShare> ShareQueue::pop(Queue& queue) {
    const std::lock_guard lock(mutex_);
    if (queue.empty()) return std::nullopt;
    StratumShare entry = std::move(queue.front());
    queue.pop_front();
    return entry;
}

void ShareQueue::open() {
    const std::lock_guard lock(mutex_);
    is_open_ = true;
}

void ShareQueue::close() {
    const std::lock_guard lock(mutex_);
    is_open_ = false;
    for (Queue* queue : {&blocks_, &shares_}) {
        for (const StratumShare& entry : *queue) events_.drop(entry.share, "its pool is not connected");
        queue->clear();
    }
}

bool ShareQueue::is_new(const Header& header) {
    const std::size_t fingerprint = std::hash<std::string>()(to_hex(header.bytes()));
    if (!seen_.insert(fingerprint).second) return false;
    seen_in_order_.push_back(fingerprint);
    if (seen_in_order_.size() > limits::kQueuedShares) {
        seen_.erase(seen_in_order_.front());
        seen_in_order_.pop_front();
    }
    return true;
}

}  // namespace ccminer
