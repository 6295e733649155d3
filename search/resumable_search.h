// A search that runs only while its caller waits for a result. The library's searches and scans are of this
// kind.
//
// It has the same dispatcher, goal and recheck as Search, and gives the same results in the same order. But
// it feeds one prepared back end from the caller's own thread, with no rig around it, so it starts and ends
// within microseconds.
#pragma once

#include <deque>

#include "search/dispatcher.h"

namespace ccminer {

class ResumableSearch {
public:
    /// The request's count and its settings for a rig are not used.
    explicit ResumableSearch(SearchRequest request);

    /// Returns the next result, or std::nullopt once the search is over or the call has taken about
    /// `timeout`. `backend` must be prepared for pow(), and may be another at each call. `results_wanted` is
    /// how many more the caller expects to ask for, this one included. Throws Interrupted after `stop`, and
    /// DeviceError at a wrong hit. After either, the next call goes on without a loss.
    [[nodiscard]] std::optional<SearchResult> next(Backend& backend, std::uint64_t results_wanted,
                                                   const std::stop_token& stop,
                                                   Seconds timeout = Seconds::max());

    [[nodiscard]] const Pow& pow() const { return request_.pow; }
    [[nodiscard]] const Goal& goal() const { return request_.goal; }
    [[nodiscard]] const SearchProgress& progress() const { return request_.from; }

    [[nodiscard]] bool has_tried_every_nonce() const { return progress().searched >= request_.space.size(); }
    /// Whether no digest at all could be another result.
    [[nodiscard]] bool is_out_of_reach() const { return chance_ == 0; }
    /// The time limit counts only the time within next().
    [[nodiscard]] bool is_out_of_time() const {
        return pieces_.empty() && request_.time_limit && *request_.time_limit <= Seconds{0};
    }
    [[nodiscard]] bool is_over() const {
        return has_tried_every_nonce() || is_out_of_reach() || is_out_of_time();
    }

private:
    class Feed;

    void scan(Backend& backend, std::uint64_t results_wanted, const std::stop_token& stop, Seconds timeout);
    /// Rechecks the waiting hits in order, up to the first result.
    [[nodiscard]] std::optional<SearchResult> examine(const std::stop_token& stop);

    SearchRequest request_;  ///< Its `from` and its time limit move on with the search.
    double chance_;          ///< that one hash is a result
    std::optional<SearchDispatcher> dispatcher_;
    std::deque<SearchDispatcher::Piece> pieces_;  ///< finished, in order, and still to be examined
};

}  // namespace ccminer
