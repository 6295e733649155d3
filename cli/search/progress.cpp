#include "cli/search/progress.h"

#include <cmath>

#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// A device's first tasks are short ones, so its rate needs a moment to settle.
constexpr Seconds kTimeToMeasureRate{0.3};
constexpr Seconds kTerminalLineInterval{0.25};
constexpr Seconds kMinLogLineInterval{10};
constexpr Seconds kMaxLogLineInterval{600};

double share_of(std::uint64_t part, std::uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
}

/// The highest score that a digest is expected to reach among so many.
unsigned expected_record(const Goal& goal, double hashes) {
    unsigned record = 0;
    while (goal.chance(record) * hashes >= 1) ++record;
    return record;
}

}  // namespace

ProgressReporter::ProgressReporter(const SearchRequest& request, bool on_terminal)
    : request_(request), on_terminal_(on_terminal) {}

void ProgressReporter::warn_if_hopeless(double rate, const SearchProgress& progress) {
    const bool is_open_ended = request_.count == SearchRequest::kAll || request_.goal.seeks_records();
    const double hits = is_open_ended ? 1 : static_cast<double>(request_.count - progress.found);
    const double hashes = std::min(hits / request_.goal.chance(progress.record), nonces_left(progress));
    if (has_warned_ || Seconds{hashes / rate} <= std::chrono::years{1}) return;
    has_warned_ = true;
    log::warning(
        "This search would take over a year. Each hex digit less in the test makes it 16 times shorter");
}

void ProgressReporter::observe(const SearchUpdate& update, Instant now) {
    if (update.rate <= 0 || update.is_last) return;
    if (!first_rate_time_) first_rate_time_ = now;
    const Seconds elapsed = now - *first_rate_time_;
    if (elapsed < kTimeToMeasureRate) return;

    const bool is_quiet = request_.rig.report.quiet;
    if (!next_line_time_) {
        if (!is_quiet)
            request_.goal.seeks_records() ? announce_expected_records(update)
                                          : announce_expected_time(update);
        warn_if_hopeless(update.rate, update.progress);
        next_line_time_ = on_terminal_ ? now : now + kMinLogLineInterval;
    }
    if (is_quiet || now < *next_line_time_) return;
    log::write(on_terminal_ ? log::Level::progress : log::Level::info, status_line(update));
    next_line_time_ = now + (on_terminal_ ? kTerminalLineInterval
                                          : std::clamp(elapsed, kMinLogLineInterval, kMaxLogLineInterval));
}

void ProgressReporter::announce_expected_time(const SearchUpdate& update) const {
    const Seconds for_a_hit{1 / (request_.goal.chance(0) * update.rate)};
    const Seconds for_the_count = for_a_hit * static_cast<double>(request_.count - update.progress.found);
    const Seconds for_the_range{nonces_left(update.progress) / update.rate};

    std::string text =
        formatted("Expected time at {}: {} for a hit", rate_text(update.rate), duration_text(for_a_hit));
    if (request_.count != SearchRequest::kAll && for_the_count > for_a_hit)
        text += formatted(", {} for all", duration_text(for_the_count));
    // Within ten times the mean, the nonces may well run out first.
    if (for_the_range < 10 * for_the_count)
        text += formatted(", {} for the whole range", duration_text(for_the_range));
    log::info("{}", text);
}

void ProgressReporter::announce_expected_records(const SearchUpdate& update) const {
    const Goal& goal = request_.goal;
    const Seconds for_the_next{1 / (goal.chance(update.progress.record) * update.rate)};
    const auto within = [&](Seconds time) { return expected_record(goal, update.rate * time.count()); };
    log::info("Expected time at {}: {} for the next record; {} in a minute, {} in an hour, {} in a day",
              rate_text(update.rate), duration_text(for_the_next),
              score_text(goal, within(std::chrono::minutes{1})), within(std::chrono::hours{1}),
              within(std::chrono::days{1}));
}

std::string ProgressReporter::status_line(const SearchUpdate& update) const {
    const SearchProgress& progress = update.progress;
    const Goal& goal = request_.goal;
    std::string line;
    if (runs_to_the_end()) {
        line = formatted("Scanned {:.1f}% at {}, {} found, {} left",
                         100 * share_of(progress.searched, request_.space.size()), rate_text(update.rate),
                         progress.found, duration_text(Seconds{nonces_left(progress) / update.rate}));
    } else {
        const auto tries = static_cast<double>(progress.searched - progress.last_result);
        line = formatted("{}, {:.0f}% chance of a hit by now", rate_text(update.rate),
                         std::floor(-100 * std::expm1(-tries * goal.chance(progress.record))));
        if (progress.found > 0 && !goal.seeks_records()) line += formatted(", {} found", progress.found);
    }
    if (progress.record > 0) line += formatted(", best {}", score_text(goal, progress.record));
    return line;
}

/// Infinite in a range that nobody will see the end of.
double ProgressReporter::nonces_left(const SearchProgress& progress) const {
    const std::uint64_t size = request_.space.size();
    return size == UINT64_MAX ? INFINITY : static_cast<double>(size - progress.searched);
}

/// Whether the range is expected to run out before the search has all that it wants.
bool ProgressReporter::runs_to_the_end() const {
    return !request_.goal.seeks_records() &&
           nonces_left({}) * request_.goal.chance(0) < static_cast<double>(request_.count);
}

std::string score_text(const Goal& goal, unsigned score) {
    if (!goal.seeks_records()) return formatted("{} of {} bits", score, goal.top_score());
    return formatted("{} {}{}", score, goal.ranking == Ranking::zero_bytes ? "zero byte" : "leading zero",
                     score == 1 ? "" : "s");
}

}  // namespace ccminer
