#include "search/resumable_search.h"

#include <algorithm>
#include <atomic>

#include "rig/rechecker.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

/// A search for one result is short if it is expected within so many hashes, which take a card a twentieth of
/// a second.
constexpr double kMaxShortSearchHashes = 1 << 28;
/// A short search's tasks are so long that only one in 50 has no hit.
constexpr double kHitsInShortTask = 4;

}  // namespace

/// Hands out tasks until there is a hit to examine, or the time is up.
class ResumableSearch::Feed final : public TaskFeed {
public:
    Feed(ResumableSearch& search, bool is_short, std::stop_token stop, Seconds timeout)
        : search_(search), is_short_(is_short), stop_(std::move(stop)), timeout_(timeout) {}

    std::optional<Task> next(std::uint64_t max_nonces) override {
        if (has_hit_ || stop_.stop_requested() || elapsed() >= timeout_) return std::nullopt;
        std::optional<AssignedTask> assigned = search_.dispatcher_->assign(0, search_.pow(), max_nonces);
        if (!assigned) return std::nullopt;
        assigned->task.may_stop_early = is_short_;
        return std::move(assigned->task);
    }

    // In a longer search, the tasks that have begun are worth finishing for the next call.
    bool is_wanted(const Task& /*task*/) override {
        return !stop_.stop_requested() && !(is_short_ && has_hit_);
    }

    void finish(const Task& task, std::span<const std::uint32_t> hits) override {
        AssignedTask assigned;
        assigned.task = task;
        search_.dispatcher_->complete(assigned, hits);

        const std::lock_guard lock(mutex_);
        for (SearchDispatcher::Piece& piece : search_.dispatcher_->take_finished()) {
            if (!has_hit_ && piece.hits.empty()) {
                search_.request_.from.searched = piece.end();
            } else {
                has_hit_ = true;
                search_.pieces_.push_back(std::move(piece));
            }
        }
    }

    [[nodiscard]] Seconds elapsed() const { return steady_now() - start_; }

private:
    ResumableSearch& search_;
    const bool is_short_;
    const std::stop_token stop_;
    const Seconds timeout_;
    const Instant start_ = steady_now();
    std::mutex mutex_;
    std::atomic<bool> has_hit_ = false;
};

ResumableSearch::ResumableSearch(SearchRequest request)
    : request_(std::move(request)), chance_(request_.goal.chance(request_.from.record)) {}

std::optional<SearchResult> ResumableSearch::next(Backend& backend, std::uint64_t results_wanted,
                                                  const std::stop_token& stop, Seconds timeout) {
    const Instant start = steady_now();
    for (Seconds left = timeout; !is_over() && left > Seconds{0}; left = timeout - (steady_now() - start)) {
        if (stop.stop_requested()) throw Interrupted();
        try {
            if (pieces_.empty()) scan(backend, results_wanted, stop, left);
            if (std::optional<SearchResult> result = examine(stop)) return result;
        } catch (const DeviceError&) {
            // Whatever the device reported beyond the last confirmed hit is searched again.
            pieces_.clear();
            dispatcher_.reset();
            throw;
        }
    }
    return std::nullopt;
}

void ResumableSearch::scan(Backend& backend, std::uint64_t results_wanted, const std::stop_token& stop,
                           Seconds timeout) {
    if (!dispatcher_) dispatcher_.emplace(request_.pow, request_.space, progress().searched);
    // The last scan may have dropped tasks.
    dispatcher_->reclaim([](const AssignedTask&) { return true; });

    // Nobody is shown near misses here, so the back end looks only for results.
    const bool is_short = results_wanted == 1 && !pow().is_scrypt() && 1 / chance_ <= kMaxShortSearchHashes;
    dispatcher_->set_condition(
        goal().seeks_records() ? goal().condition_after(progress().record) : goal().condition,
        is_short ? kHitsInShortTask : hits_in_task_for(goal(), results_wanted));
    Feed feed(*this, is_short, stop, std::min(timeout, request_.time_limit.value_or(timeout)));
    backend.scan(feed);
    if (request_.time_limit) *request_.time_limit -= feed.elapsed();
}

std::optional<SearchResult> ResumableSearch::examine(const std::stop_token& stop) {
    SearchProgress& progress = request_.from;
    for (; !pieces_.empty(); pieces_.pop_front()) {
        const SearchDispatcher::Piece& piece = pieces_.front();
        const auto is_examined = [&](std::uint32_t nonce) {
            return piece.position_of(nonce) < progress.searched;
        };
        for (auto nonce = std::ranges::partition_point(piece.hits, is_examined); nonce != piece.hits.end();
             ++nonce) {
            const Hit hit{piece.assigned, *nonce};
            const std::optional<Hash256> digest = confirm(hit, stop);
            if (!digest) {
                throw DeviceError(
                    formatted("the device found nonce {}, which does not validate on the CPU; check its "
                              "clocks and cooling",
                              *nonce));
            }
            const std::uint64_t position = piece.position_of(*nonce);
            if (!progress.count_hit(goal(), position, *digest)) continue;
            if (goal().seeks_records()) chance_ = goal().chance(progress.record);
            return SearchResult{position, hit.message(), *digest};
        }
        progress.searched = piece.end();
    }
    return std::nullopt;
}

}  // namespace ccminer
