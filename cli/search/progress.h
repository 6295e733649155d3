// What a search reports while it runs: how long it should take, and how far it has come.
#pragma once

#include <map>
#include <mutex>

#include "search/search.h"

namespace ccminer {

/// What the reporter needs to know that is not in the request.
struct SearchBackground {
    std::string goal{};  ///< in words
    std::span<const SearchResult> earlier_results{};
    bool suggests_state = false;  ///< the command takes --state, and has not been given it
};

class ProgressReporter {
public:
    /// On a terminal it keeps one status line up to date. Otherwise it logs that line, ever more rarely. The
    /// request must outlive the reporter.
    ProgressReporter(const SearchRequest& request, const SearchBackground& background, bool on_terminal);

    /// Suggests --state if the search would take over an hour at this rate, and warns if it would take over a
    /// year. It says each once, and warns even with --quiet.
    void advise_if_long(double rate, const SearchProgress& progress);

    void observe(const SearchUpdate& update, Instant now);
    /// Notes that the search has come to its end, and was neither stopped nor failed.
    void finish();

    /// The monitors call this, from any thread.
    [[nodiscard]] SearchStats stats() const;

private:
    void update_stats(const SearchUpdate& update);
    void announce_expected_time(const SearchUpdate& update) const;
    void announce_expected_records(const SearchUpdate& update) const;
    [[nodiscard]] std::string status_line(const SearchUpdate& update) const;
    [[nodiscard]] double chance(unsigned record) const;
    [[nodiscard]] double chance_so_far(const SearchProgress& progress) const;
    [[nodiscard]] unsigned expected_record(double hashes) const;
    [[nodiscard]] double nonces_left(const SearchProgress& progress) const;
    [[nodiscard]] bool runs_to_the_end() const;

    const SearchRequest& request_;
    const bool on_terminal_;
    bool suggests_state_;
    bool has_warned_ = false;
    std::optional<Instant> first_rate_time_;
    std::optional<Instant> next_line_time_;  ///< set once the expected time has been announced
    /// The chance of a result for each record, kept because a long list of patterns is slow to count.
    mutable std::map<unsigned, double> chances_;

    mutable std::mutex stats_mutex_;
    SearchStats stats_;
};

/// Returns a text such as "28 of 32 bits", "9 leading zeros" or "5 zero bytes".
[[nodiscard]] std::string score_text(const Goal& goal, unsigned score);

}  // namespace ccminer
