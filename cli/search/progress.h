// What a search tells while it runs: how long it should take, and how far it has come.
#pragma once

#include "search/search.h"

namespace ccminer {

class ProgressReporter {
public:
    /// A terminal gets a passing line; anything else gets a log line, ever more rarely. The request must
    /// outlive the reporter.
    ProgressReporter(const SearchRequest& request, bool on_terminal);

    /// Warns, once, if the search would take over a year at this rate. It does so even if it is to be quiet.
    void warn_if_hopeless(double rate, const SearchProgress& progress);

    void observe(const SearchUpdate& update, Instant now);

private:
    void announce_expected_time(const SearchUpdate& update) const;
    void announce_expected_records(const SearchUpdate& update) const;
    [[nodiscard]] std::string status_line(const SearchUpdate& update) const;
    [[nodiscard]] double nonces_left(const SearchProgress& progress) const;
    [[nodiscard]] bool runs_to_the_end() const;

    const SearchRequest& request_;
    const bool on_terminal_;
    bool has_warned_ = false;
    std::optional<Instant> first_rate_time_;
    std::optional<Instant> next_line_time_;  ///< set once the expected time has been announced
};

/// "28 of 32 bits", "9 leading zeros" or "5 zero bytes"
[[nodiscard]] std::string score_text(const Goal& goal, unsigned score);

}  // namespace ccminer
