// The log lines of a run. Scripts parse them, so they keep the shapes that cudaminer and ccminer gave them.
#pragma once

#include <atomic>

#include "rig/settings.h"
#include "rig/stats.h"

namespace ccminer {

class Reporter {
public:
    explicit Reporter(const ReportSettings& settings) : settings_(settings) {}

    /// Writes the devices' rate lines and the table when they are due. From one thread.
    void report_progress(const Stats& stats, bool with_total);
    /// Once for each pool that is turned to, as soon as there is a rate. From the same thread.
    void report_expected_times(const Stats& stats);

    void report_job(const Job& job);
    void report_verdict(const Share& share, const Verdict& verdict, const ShareCounts& totals,
                        double rate) const;
    void report_benchmark(double rate) const;

    /// "412.34 kH/s" or "412.34 khash/s"
    [[nodiscard]] std::string old_rate_text(double rate) const;

private:
    ReportSettings settings_;
    std::optional<Instant> next_rates_;
    std::optional<Instant> next_table_;
    std::optional<std::size_t> forecast_pool_;
    std::atomic<std::uint64_t> height_ = 0;
};

void report_hardware_error(const DeviceFacts& device, std::uint32_t nonce);

/// The end of a mining run. Nothing if it never hashed.
void report_summary(const Stats& stats);

}  // namespace ccminer
