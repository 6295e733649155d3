#include "net/stratum/share_queue.h"

#include "net/limits.h"

namespace ccminer {

void ShareQueue::push(const Share& share) {
    const std::lock_guard lock(mutex_);
    if (!is_open_) return events_.drop(share, "its pool is not connected");
    if (waiting_.size() == limits::kQueuedShares) return events_.drop(share, "too many shares are waiting");
    if (!is_new(share.work.header)) return events_.drop(share, "it was found before");
    waiting_.push_back(share);
}

std::optional<Share> ShareQueue::pop() {
    const std::lock_guard lock(mutex_);
    if (waiting_.empty()) return std::nullopt;
    Share share = std::move(waiting_.front());
    waiting_.pop_front();
    return share;
}

void ShareQueue::open() {
    const std::lock_guard lock(mutex_);
    is_open_ = true;
}

void ShareQueue::close() {
    const std::lock_guard lock(mutex_);
    is_open_ = false;
    for (const Share& share : waiting_) events_.drop(share, "its pool is not connected");
    waiting_.clear();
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
