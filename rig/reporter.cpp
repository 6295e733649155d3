#include "rig/reporter.h"

#include <cmath>
#include <utility>

#include "rig/device_table.h"
#include "rig/dispatcher.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The first rate lines wait this long, because the very first tasks say little about the rate.
constexpr Seconds kSettlingTime{1};

/// Returns whether the time `next` has come, and if so moves it on by `interval`. The first call sets it.
bool is_due(std::optional<Instant>& next, Seconds first_wait, Seconds interval) {
    const Instant now = steady_now();
    if (!next) next = now + first_wait;
    if (now < *next) return false;
    next = now + interval;
    return true;
}

/// Writes three decimals, as ccminer did. Most scrypt shares are below 0.001, and those get two significant
/// digits instead.
std::string legacy_difficulty_text(double difficulty) {
    const bool is_small = difficulty > 0 && difficulty < 0.001;
    const int decimals = is_small ? 1 - static_cast<int>(std::floor(std::log10(difficulty))) : 3;
    return formatted("diff {:.{}f}", difficulty, decimals);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Returns, for example, "14 shares accepted, 3 rejected, 1 hardware error".
std::string totals_text(const Stats& stats) {
    const ShareCounts& shares = stats.shares;
    std::string text =
        formatted("{} accepted, {} rejected", counted(shares.accepted, mining_terms(stats.is_solo()).result),
                  shares.refused());
    if (shares.dropped > 0) text += formatted(", {} dropped", shares.dropped);
    if (shares.blocks > 0 && !stats.is_solo()) text += ", " + counted(shares.blocks, "block");
    if (stats.hardware_errors() > 0) text += ", " + counted(stats.hardware_errors(), "hardware error");
    return text;
}

}  // namespace

void Reporter::report_progress(const Stats& stats, bool with_total) {
    const Seconds first_rates = std::min(settings_.rate_interval, kSettlingTime);
    if (stats.rate() > 0 && is_due(next_rates_, first_rates, settings_.rate_interval)) {
        for (const DeviceStats& device : stats.devices) {
            if (settings_.quiet || device.rate <= 0) continue;
            log::info("{}: {}, {}", device.facts.label, device.facts.name, legacy_rate_text(device.rate));
        }
        if (with_total) log::notice("Total: {}", legacy_rate_text(stats.rate()));
    }
    const Seconds interval = settings_.table_interval;
    if (!settings_.quiet && interval > Seconds{0} && is_due(next_table_, interval, interval)) {
        for (const std::string& line : device_table(stats)) log::info("{}", line);
    }
}

void Reporter::report_expected_times(const Stats& stats) {
    const std::optional<double> share = stats.seconds_per_share();
    if (!share || !stats.rate_has_settled() ||
        std::exchange(pool_of_expected_times_, stats.active_pool) == stats.active_pool) {
        return;
    }
    const std::optional<double> block = stats.seconds_per_block();
    const std::string block_text = block ? duration_text(Seconds{*block}) : "unknown";
    if (stats.is_on_node()) {
        log::info("Expected time to a block: {}", block_text);
    } else {
        log::info("Expected time to a share: {}; to a block: {}", duration_text(Seconds{*share}), block_text);
    }
}

void Reporter::report_job(const Job& job) {
    const bool is_new_height = height_.exchange(job.height) != job.height;
    if (settings_.quiet) return;
    if (settings_.cudaminer_lines && !job.is_solo()) {
        if (job.clean) log::info("Stratum detected new block");
    } else if (is_new_height && job.height != 0) {
        log::info("{} block {}, {}", job.algorithm, job.height,
                  legacy_difficulty_text(job.network_target.difficulty()));
    }
}

void Reporter::report_verdict(const Share& share, const Verdict& verdict, const ShareCounts& totals,
                              double rate) const {
    if (verdict.outcome == Verdict::Outcome::dropped) {
        log::debug("{} dropped: {}", share.job->is_solo() ? "Block" : "Share", verdict.reason);
        return;
    }
    const bool accepted = verdict.outcome == Verdict::Outcome::accepted;
    const bool solved = accepted && share.is_block() && !settings_.cudaminer_lines;
    std::string word = "booooo";
    if (accepted) word = solved || settings_.cudaminer_lines ? "yay!!!" : "yes!";
    if (settings_.cudaminer_lines || settings_.bracket_verdicts) word = formatted("({})", word);
    if (solved) word += formatted(" solved: {}", totals.blocks);

    const double percent =
        100.0 * static_cast<double>(totals.accepted) / static_cast<double>(totals.answered());
    const std::string detail = settings_.show_difficulty && !settings_.cudaminer_lines
                                   ? legacy_difficulty_text(share.reached_difficulty())
                                   : formatted("{:.2f}%", percent);
    log::write(accepted ? log::Level::notice : log::Level::warning,
               formatted("accepted: {}/{} ({}), {} {}", totals.accepted, totals.answered(), detail,
                         legacy_rate_text(rate), word));
    if (!accepted && !verdict.reason.empty()) log::warning("reject reason: {}", verdict.reason);
}

void Reporter::report_benchmark(double rate) const {
    log::notice("Total: {}", legacy_rate_text(rate));
    log::notice("Benchmark: {}", legacy_rate_text(rate));
}

std::string Reporter::legacy_rate_text(double rate) const {
    if (settings_.cudaminer_lines) return formatted("{:.{}f} khash/s", rate / 1e3, rate >= 1e6 ? 0 : 2);
    for (const std::string_view prefix : {"", "k", "M", "G"}) {
        if (rate < 1e4) return formatted("{:.2f} {}H/s", rate, prefix);
        rate /= 1e3;
    }
    return formatted("{:.2f} TH/s", rate);
}

void report_hardware_error(const DeviceFacts& device, std::uint32_t nonce) {
    log::warning("{}: result for {:08x} does not validate on CPU!", device.label, nonce);
}

void report_summary(const Stats& stats) {
    if (stats.hashes() == 0) return;
    log::notice("Summary of {}: {}", duration_text(Seconds{stats.uptime_seconds}), totals_text(stats));
    const std::string mean_rate = rate_text(static_cast<double>(stats.hashes()) / stats.uptime_seconds);
    if (stats.is_solo()) {
        // Blocks are too rare to estimate a rate from.
        log::notice("  Mean rate {}", mean_rate);
    } else {
        log::notice("  Mean rate {}, or {} going by shares", mean_rate,
                    rate_text(stats.accepted_hashes / stats.uptime_seconds));
    }
    for (const PoolStats& pool : stats.pools) {
        if (pool.shares.accepted > 0 && pool.job && !pool.is_solo()) {
            log::notice("  Best share at {}: {}, at difficulty {}", pool.status.name,
                        difficulty_text(pool.best_share_on_pool_scale),
                        difficulty_text(pool.job->difficulty));
        }
    }
    for (const auto& [reason, count] : stats.rejects()) log::notice("  Rejected {}: {}", count, reason);
    for (const auto& [reason, count] : stats.drops()) log::notice("  Dropped {}: {}", count, reason);
}

}  // namespace ccminer
