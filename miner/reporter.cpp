#include "miner/reporter.h"

#include <cmath>

#include "miner/dispatcher.h"
#include "miner/mining/scoreboard.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The very first tasks say little about the rate.
constexpr Seconds kSettlingTime{1};

/// The first call starts the timer.
bool is_due(std::optional<Instant>& next, Seconds first_wait, Seconds interval) {
    const Instant now = steady_now();
    if (!next) next = now + first_wait;
    if (now < *next) return false;
    next = now + interval;
    return true;
}

/// ccminer's three decimals, or as many as two digits need: most scrypt shares are below 0.001.
std::string old_difficulty_text(double difficulty) {
    const bool is_small = difficulty > 0 && difficulty < 0.001;
    const int decimals = is_small ? 1 - static_cast<int>(std::floor(std::log10(difficulty))) : 3;
    return formatted("diff {:.{}f}", difficulty, decimals);
}

std::string figure_text(std::optional<double> figure, std::string_view unit) {
    return figure ? formatted("{:.0f} {}", *figure, unit) : "-";
}

std::string efficiency_text(std::optional<double> hashes_per_joule) {
    if (!hashes_per_joule) return "-";
    std::string text = rate_text(*hashes_per_joule);
    text.back() = 'J';
    return text;
}

std::string table_line(const std::array<std::string, 9>& cells) {
    return std::string(
        trim(formatted("{:<7} {:>11} {:>6} {:>7} {:>11} {:>9} {:>8} {:>9}  {}", cells[0], cells[1], cells[2],
                       cells[3], cells[4], cells[5], cells[6], cells[7], cells[8])));
}

std::string table_row(const DeviceStats& device, std::string_view state) {
    return table_line({device.facts.label, rate_text(device.rate), figure_text(device.sensors.celsius, "C"),
                       figure_text(device.sensors.watts, "W"), efficiency_text(device.hashes_per_joule()),
                       std::to_string(device.shares.accepted), std::to_string(device.shares.refused()),
                       std::to_string(device.hardware_errors), std::string(state)});
}

std::string total_row(const Stats& stats) {
    DeviceStats total;
    total.facts.label = "All";
    total.rate = stats.rate();
    total.sensors.watts = stats.watts();
    total.shares = stats.shares;
    for (const DeviceStats& device : stats.devices) total.hardware_errors += device.hardware_errors;
    return table_row(total, "");
}

}  // namespace

void Reporter::report_progress(const Stats& stats, bool with_total) {
    const Seconds first_rates = std::min(settings_.rate_interval, kSettlingTime);
    if (stats.rate() > 0 && is_due(next_rates_, first_rates, settings_.rate_interval)) {
        for (const DeviceStats& device : stats.devices) {
            if (settings_.quiet || device.rate <= 0) continue;
            log::info("{}: {}, {}", device.facts.label, device.facts.name, old_rate_text(device.rate));
        }
        if (with_total) log::notice("Total: {}", old_rate_text(stats.rate()));
    }
    const Seconds interval = settings_.table_interval;
    if (!settings_.quiet && interval > Seconds{0} && is_due(next_table_, interval, interval)) {
        for (const std::string& line : device_table(stats)) log::info("{}", line);
    }
}

void Reporter::report_job(const Job& job) {
    const bool is_new_height = height_.exchange(job.height) != job.height;
    if (settings_.quiet) return;
    if (settings_.cudaminer_lines && !is_solo(job)) {
        if (job.clean) log::info("Stratum detected new block");
    } else if (is_new_height && job.height != 0) {
        log::info("{} block {}, {}", job.algorithm, job.height,
                  old_difficulty_text(job.network_target.difficulty()));
    }
}

void Reporter::report_verdict(const Share& share, const Verdict& verdict, const ShareCounts& totals,
                              double rate) const {
    if (verdict.outcome == Verdict::Outcome::dropped) {
        log::debug("Share dropped: {}", verdict.reason);
        return;
    }
    const bool accepted = verdict.outcome == Verdict::Outcome::accepted;
    const bool solved = accepted && is_block(share) && !settings_.cudaminer_lines;
    std::string word = "booooo";
    if (accepted) word = solved || settings_.cudaminer_lines ? "yay!!!" : "yes!";
    if (settings_.cudaminer_lines || settings_.bracket_verdicts) word = formatted("({})", word);
    if (solved) word += formatted(" solved: {}", totals.blocks);

    const double percent =
        100.0 * static_cast<double>(totals.accepted) / static_cast<double>(totals.answered());
    const std::string detail = settings_.show_difficulty && !settings_.cudaminer_lines
                                   ? old_difficulty_text(reached_difficulty(share))
                                   : formatted("{:.2f}%", percent);
    log::write(accepted ? log::Level::notice : log::Level::warning,
               formatted("accepted: {}/{} ({}), {} {}", totals.accepted, totals.answered(), detail,
                         old_rate_text(rate), word));
    if (!accepted && !verdict.reason.empty()) log::warning("reject reason: {}", verdict.reason);
}

void Reporter::report_benchmark(double rate) const {
    log::notice("Total: {}", old_rate_text(rate));
    log::notice("Benchmark: {}", old_rate_text(rate));
}

std::string Reporter::old_rate_text(double rate) const {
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

std::vector<std::string> device_table(const Stats& stats) {
    std::vector<std::string> lines{table_line(
        {"Device", "Rate", "Temp", "Power", "Efficiency", "Accepted", "Rejected", "HW errors", "State"})};
    for (const DeviceStats& device : stats.devices)
        lines.push_back(table_row(device, to_string(device.state)));
    if (stats.devices.size() > 1) lines.push_back(total_row(stats));
    return lines;
}

}  // namespace ccminer
