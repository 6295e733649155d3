#include "miner/search/scan_range.h"

namespace ccminer {
namespace {

constexpr double kMostHitsInPiece = 1 << 18;
constexpr std::size_t kMostWaitingHits = 1 << 20;
constexpr std::size_t kMostWaitingPieces = 1 << 16;

std::uint64_t most_nonces_at(const Target& target) {
    return static_cast<std::uint64_t>(
        std::min<double>(kMostHitsInPiece * target.expected_hashes(), kNonceCount));
}

}  // namespace

ScanRange::ScanRange(const ScanRequest& request)
    : request_(request),
      most_nonces_(most_nonces_at(request.target)),
      left_(request.nonces),
      next_to_take_(request.nonces.first) {}

std::vector<ScanRange::Piece> ScanRange::take_finished() {
    const std::lock_guard lock(mutex_);
    const bool was_full = is_full();
    std::vector<Piece> pieces;
    while (!finished_.empty() && finished_.begin()->first == next_to_take_) {
        pieces.push_back(std::move(finished_.extract(finished_.begin()).mapped()));
        next_to_take_ += pieces.back().ticket->task.nonces.count;
        waiting_hits_ -= pieces.back().hits.size();
    }
    if (was_full && !is_full()) workers_bell().ring();
    return pieces;
}

std::optional<Ticket> ScanRange::assign(std::size_t device, const Pow&, std::uint64_t most_nonces) {
    const std::lock_guard lock(mutex_);
    if (left_.count == 0 || is_full()) return std::nullopt;
    const NonceRange nonces = left_.take(std::min(most_nonces, most_nonces_));
    return Ticket{device, request_.pow, Task{request_.header, request_.target, nonces}, nullptr, {}};
}

void ScanRange::complete(const Ticket& ticket, std::span<const std::uint32_t> hits) {
    Piece piece{std::make_shared<const Ticket>(ticket), {hits.begin(), hits.end()}};
    {
        const std::lock_guard lock(mutex_);
        waiting_hits_ += hits.size();
        finished_.emplace(ticket.task.nonces.first, std::move(piece));
    }
    supervisor_bell().ring();
}

bool ScanRange::is_full() const {
    return waiting_hits_ >= kMostWaitingHits || finished_.size() >= kMostWaitingPieces;
}

}  // namespace ccminer
