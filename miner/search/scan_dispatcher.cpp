#include "miner/search/scan_dispatcher.h"

namespace ccminer {
namespace {

constexpr double kMaxHitsInPiece = 1 << 18;
constexpr std::size_t kMaxWaitingHits = 1 << 20;
constexpr std::size_t kMaxWaitingPieces = 1 << 16;

std::uint64_t max_nonces_at(const Target& target) {
    return static_cast<std::uint64_t>(
        std::min<double>(kMaxHitsInPiece * target.expected_hashes(), kNonceCount));
}

}  // namespace

ScanDispatcher::ScanDispatcher(const ScanRequest& request)
    : request_(request),
      max_nonces_(max_nonces_at(request.target)),
      left_(request.nonces),
      next_to_take_(request.nonces.first) {}

std::vector<ScanDispatcher::Piece> ScanDispatcher::take_finished() {
    const std::lock_guard lock(mutex_);
    const bool was_full = is_full();
    std::vector<Piece> pieces;
    while (!finished_.empty() && finished_.begin()->first == next_to_take_) {
        pieces.push_back(std::move(finished_.extract(finished_.begin()).mapped()));
        next_to_take_ += pieces.back().assigned->task.nonces.count;
        waiting_hits_ -= pieces.back().hits.size();
    }
    if (was_full && !is_full()) worker_events().notify();
    return pieces;
}

std::optional<AssignedTask> ScanDispatcher::assign(std::size_t device, const Pow&, std::uint64_t max_nonces) {
    const std::lock_guard lock(mutex_);
    if (left_.count == 0 || is_full()) return std::nullopt;
    const NonceRange nonces = left_.take(std::min(max_nonces, max_nonces_));
    return AssignedTask{device, request_.pow, Task{request_.header, request_.target, nonces}, nullptr, {}};
}

void ScanDispatcher::complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) {
    Piece piece{std::make_shared<const AssignedTask>(assigned), {hits.begin(), hits.end()}};
    {
        const std::lock_guard lock(mutex_);
        waiting_hits_ += hits.size();
        finished_.emplace(assigned.task.nonces.first, std::move(piece));
    }
    supervisor_events().notify();
}

bool ScanDispatcher::is_full() const {
    return waiting_hits_ >= kMaxWaitingHits || finished_.size() >= kMaxWaitingPieces;
}

}  // namespace ccminer
