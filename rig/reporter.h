// The log lines of a run. Scripts parse the lines for rates, jobs and shares, so those keep the shapes that
// cudaminer and ccminer gave them.
#pragma once

#include <atomic>

#include "rig/settings.h"
#include "rig/stats.h"

namespace ccminer {

/// Only one thread may call report_progress() and report_expected_times(). Any thread may call the others.
class Reporter {
public:
    explicit Reporter(const ReportSettings& settings) : settings_(settings) {}

    /// Logs the devices' rate lines and the table, if they are due.
    void report_progress(const Stats& stats, bool with_total);
    /// Logs the expected times once there is a rate, and again whenever another pool becomes active.
    void report_expected_times(const Stats& stats);

    void report_job(const Job& job);
    void report_verdict(const Share& share, const Verdict& verdict, const ShareCounts& totals,
                        double rate) const;
    void report_benchmark(double rate) const;

    /// Writes a rate as ccminer did ("412.34 kH/s"), or as cudaminer did ("412.34 khash/s").
    [[nodiscard]] std::string legacy_rate_text(double rate) const;

private:
    ReportSettings settings_;
    std::optional<Instant> next_rates_;
    std::optional<Instant> next_table_;
    std::optional<std::size_t> pool_of_expected_times_;
    std::atomic<std::uint64_t> height_ = 0;
};

void report_hardware_error(const DeviceFacts& device, std::uint32_t nonce);

/// Logs the summary at the end of a mining run, unless the run never hashed.
void report_summary(const Stats& stats);

}  // namespace ccminer
