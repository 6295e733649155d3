#include "cli/search/progress.h"

#include <cmath>
#include <utility>

#include "search/address.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// A device's first tasks are short ones, so its rate needs a moment to settle.
constexpr Seconds kTimeToMeasureRate{0.3};
constexpr Seconds kTerminalLineInterval{0.25};
constexpr Seconds kMinLogLineInterval{10};
constexpr Seconds kMaxLogLineInterval{600};

constexpr std::size_t kMaxRecentResults = 10;

double fraction_of(std::uint64_t part, std::uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
}

/// Returns the address, or else the digest as the command prints it.
std::string outcome_text(const HitCondition& condition, const Hash256& digest) {
    if (condition.ignored_bytes > 0) return eip55_text(address_in(digest));
    return condition.order == ByteOrder::big_endian ? "0x" + to_hex(digest)
                                                    : Target::from_digest(digest).hex();
}

}  // namespace

ProgressReporter::ProgressReporter(const SearchRequest& request, const SearchBackground& background,
                                   bool on_terminal)
    : request_(request),
      on_terminal_(on_terminal),
      suggests_state_(background.suggests_state && !request.rig.report.quiet) {
    stats_.goal = background.goal;
    update_stats({background.earlier_results, request.from});
}

void ProgressReporter::advise_if_long(double rate, const SearchProgress& progress) {
    const auto time_for = [&](double hits) {
        return Seconds{std::min(hits / chance(progress.record), nonces_left(progress)) / rate};
    };
    if (progress.found >= request_.count) return;
    const bool is_endless = request_.count == SearchRequest::kAll;
    const bool is_open_ended = is_endless || request_.goal.seeks_records();
    const Seconds expected =
        time_for(is_open_ended ? 1 : static_cast<double>(request_.count - progress.found));
    if (expected > std::chrono::years{1} && !std::exchange(has_warned_, true)) {
        log::warning(
            "This search would take over a year. Each hex digit less in the goal makes it 16 times shorter");
    }
    const Seconds until_stopped = std::min(time_for(INFINITY), request_.time_limit.value_or(Seconds::max()));
    const bool is_long = std::max(expected, is_endless ? until_stopped : Seconds{0}) > std::chrono::hours{1};
    if (is_long && std::exchange(suggests_state_, false))
        log::notice("This can take over an hour; --state FILE keeps the results, and lets the search resume");
}

void ProgressReporter::observe(const SearchUpdate& update, Instant now) {
    update_stats(update);
    if (update.rate <= 0 || update.is_last) return;
    if (!first_rate_time_) first_rate_time_ = now;
    const Seconds elapsed = now - *first_rate_time_;
    if (elapsed < kTimeToMeasureRate) return;

    const bool is_quiet = request_.rig.report.quiet;
    if (!next_line_time_) {
        if (!is_quiet)
            request_.goal.seeks_records() ? announce_expected_records(update)
                                          : announce_expected_time(update);
        advise_if_long(update.rate, update.progress);
        next_line_time_ = on_terminal_ ? now : now + kMinLogLineInterval;
    }
    if (is_quiet || now < *next_line_time_) return;
    log::write(on_terminal_ ? log::Level::progress : log::Level::info, status_line(update));
    next_line_time_ = now + (on_terminal_ ? kTerminalLineInterval
                                          : std::clamp(elapsed, kMinLogLineInterval, kMaxLogLineInterval));
}

void ProgressReporter::finish() {
    const std::lock_guard lock(stats_mutex_);
    stats_.is_finished = true;
    stats_.expected_seconds.reset();
}

SearchStats ProgressReporter::stats() const {
    const std::lock_guard lock(stats_mutex_);
    return stats_;
}

void ProgressReporter::update_stats(const SearchUpdate& update) {
    const double results_per_second = chance(update.progress.record) * update.rate;
    const std::lock_guard lock(stats_mutex_);
    stats_.tries = update.progress.searched;
    stats_.found = update.progress.found;
    stats_.chance_so_far = chance_so_far(update.progress);
    stats_.expected_seconds = results_per_second > 0 ? std::optional(1 / results_per_second) : std::nullopt;
    std::vector<std::string>& recent = stats_.recent_results;
    for (const SearchResult& result : update.results.last(std::min(update.results.size(), kMaxRecentResults)))
        recent.insert(recent.begin(), outcome_text(request_.goal.condition, result.digest));
    recent.resize(std::min(recent.size(), kMaxRecentResults));
}

void ProgressReporter::announce_expected_time(const SearchUpdate& update) const {
    const Seconds for_a_hit{1 / (chance(0) * update.rate)};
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
    const Seconds for_the_next{1 / (chance(update.progress.record) * update.rate)};
    const auto within = [&](Seconds time) { return expected_record(update.rate * time.count()); };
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
                         100 * fraction_of(progress.searched, request_.space.size()), rate_text(update.rate),
                         progress.found, duration_text(Seconds{nonces_left(progress) / update.rate}));
    } else {
        line = formatted("{}, {:.0f}% chance of a hit by now", rate_text(update.rate),
                         std::floor(100 * chance_so_far(progress)));
        if (progress.found > 0 && !goal.seeks_records()) line += formatted(", {} found", progress.found);
    }
    if (progress.record > 0) line += formatted(", best {}", score_text(goal, progress.record));
    return line;
}

double ProgressReporter::chance(unsigned record) const {
    const auto [entry, is_new] = chances_.try_emplace(request_.goal.seeks_records() ? record : 0);
    if (is_new) entry->second = request_.goal.chance(record);
    return entry->second;
}

/// Returns the chance that as many tries as those since the last result give another result.
double ProgressReporter::chance_so_far(const SearchProgress& progress) const {
    const auto tries = static_cast<double>(progress.searched - progress.last_result);
    return std::abs(std::expm1(-tries * chance(progress.record)));
}

/// Returns the highest score that is expected among so many digests.
unsigned ProgressReporter::expected_record(double hashes) const {
    unsigned record = 0;
    while (chance(record) * hashes >= 1) ++record;
    return record;
}

/// Returns infinity if the range is too large to be searched to its end.
double ProgressReporter::nonces_left(const SearchProgress& progress) const {
    const std::uint64_t size = request_.space.size();
    return size == UINT64_MAX ? INFINITY : static_cast<double>(size - progress.searched);
}

/// Whether the range is expected to run out before the search has all that it wants.
bool ProgressReporter::runs_to_the_end() const {
    return !request_.goal.seeks_records() &&
           nonces_left({}) * chance(0) < static_cast<double>(request_.count);
}

std::string score_text(const Goal& goal, unsigned score) {
    if (!goal.seeks_records()) return formatted("{} of {} bits", score, goal.top_score());
    return formatted("{} {}{}", score, goal.ranking == Ranking::zero_bytes ? "zero byte" : "leading zero",
                     score == 1 ? "" : "s");
}

}  // namespace ccminer
