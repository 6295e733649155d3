#include "search/dispatcher.h"

namespace ccminer {
namespace {

constexpr double kMaxHitsInPiece = 1 << 18;
constexpr std::size_t kMaxWaitingHits = 1 << 20;
constexpr std::size_t kMaxWaitingPieces = 1 << 16;

bool is_same_task(const AssignedTask& a, const AssignedTask& b) {
    return a.task.nonces.first == b.task.nonces.first && a.device == b.device &&
           a.task.message == b.task.message && a.task.condition == b.task.condition;
}

}  // namespace

double hits_in_task_for(const Goal& goal, std::uint64_t results_wanted) {
    constexpr double kHitsForEachResult = 64;
    const double wanted = goal.seeks_records() ? 1 : static_cast<double>(results_wanted);
    return std::min(kHitsForEachResult * wanted, kMaxHitsInPiece);
}

SearchDispatcher::SearchDispatcher(const Pow& pow, NonceSpace space, std::uint64_t first)
    : pow_(pow), space_(std::move(space)), next_to_take_(first) {
    if (first < space_.size()) unassigned_.emplace(first, space_.size());
}

void SearchDispatcher::set_condition(const HitCondition& condition, double hits_in_task) {
    const double nonces = hits_in_task / std::max(chance_of(condition), hits_in_task / kNonceCount);
    const std::lock_guard lock(mutex_);
    condition_ = condition;
    max_nonces_ = static_cast<std::uint64_t>(nonces);
}

std::vector<SearchDispatcher::Piece> SearchDispatcher::take_finished() {
    const std::lock_guard lock(mutex_);
    const bool was_full = is_full();
    std::vector<Piece> pieces;
    while (!finished_.empty() && finished_.begin()->first == next_to_take_) {
        pieces.push_back(std::move(finished_.extract(finished_.begin()).mapped()));
        next_to_take_ = pieces.back().end();
        waiting_hits_ -= pieces.back().hits.size();
    }
    if (was_full && !is_full()) worker_events().notify();
    return pieces;
}

void SearchDispatcher::reclaim(const std::function<bool(const AssignedTask&)>& is_lost) {
    const std::lock_guard lock(mutex_);
    const std::size_t reclaimed = std::erase_if(running_, [&](const Piece& piece) {
        if (!is_lost(*piece.assigned)) return false;
        unassigned_.emplace(piece.position, piece.end());
        return true;
    });
    if (reclaimed > 0) worker_events().notify();
}

std::optional<Instant> SearchDispatcher::start_time() const {
    const std::lock_guard lock(mutex_);
    return start_time_;
}

std::optional<AssignedTask> SearchDispatcher::assign(std::size_t device, const Pow&,
                                                     std::uint64_t max_nonces) {
    const std::lock_guard lock(mutex_);
    if (unassigned_.empty()) return std::nullopt;
    const auto [position, end] = *unassigned_.begin();
    // Finished pieces may be waiting for this very gap, and then only filling it can make room.
    const bool is_awaited = !finished_.empty() && position < finished_.begin()->first;
    if (is_full() && !is_awaited) return std::nullopt;
    if (!start_time_) start_time_ = steady_now();

    NonceSpace::Stretch stretch =
        space_.stretch(position, std::min({max_nonces, max_nonces_, end - position}));
    AssignedTask assigned;
    assigned.device = device;
    assigned.pow = pow_;
    assigned.task = {std::move(stretch.message), condition_, stretch.nonces};
    running_.push_back({position, std::make_shared<const AssignedTask>(assigned), {}});

    unassigned_.erase(position);
    if (running_.back().end() < end) unassigned_.emplace(running_.back().end(), end);
    return assigned;
}

void SearchDispatcher::complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) {
    const auto is_this_task = [&](const Piece& piece) { return is_same_task(*piece.assigned, assigned); };
    {
        const std::lock_guard lock(mutex_);
        const auto piece = std::ranges::find_if(running_, is_this_task);
        // It has been reclaimed, and perhaps handed out again as a shorter task.
        if (piece == running_.end() || assigned.task.nonces.count > piece->assigned->task.nonces.count)
            return;
        if (const std::uint64_t done = assigned.task.nonces.count; piece->position + done < piece->end()) {
            unassigned_.emplace(piece->position + done, piece->end());
            AssignedTask first_part = *piece->assigned;
            first_part.task.nonces.count = done;
            piece->assigned = std::make_shared<const AssignedTask>(std::move(first_part));
        }
        piece->hits.assign(hits.begin(), hits.end());
        waiting_hits_ += hits.size();
        const std::uint64_t position = piece->position;
        finished_.emplace(position, std::move(*piece));
        running_.erase(piece);
    }
    supervisor_events().notify();
}

void SearchDispatcher::give_back(const AssignedTask& assigned) {
    reclaim([&](const AssignedTask& running) { return is_same_task(running, assigned); });
}

bool SearchDispatcher::is_full() const {
    return waiting_hits_ >= kMaxWaitingHits || finished_.size() >= kMaxWaitingPieces;
}

}  // namespace ccminer
