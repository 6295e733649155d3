// The body of /metrics. Each family of metrics is a row in one of the tables below.
#include <cmath>

#include "core/version.h"
#include "miner/health.h"
#include "monitor/http/status.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// A metric's value, or std::nullopt if it is not known.
using Figure = std::optional<double>;

std::string metric_label(std::string_view name, std::string_view value) {
    std::string text = formatted("{}=\"", name);
    for (const char c : printable(value)) {
        if (c == '"' || c == '\\') text += '\\';
        text += c;
    }
    return text + '"';
}

template <class Number>
Figure scaled(std::optional<Number> figure, double factor) {
    return figure ? Figure(*figure * factor) : std::nullopt;
}

/// A family whose name ends in _total is a counter, and any other is a gauge.
template <class Subject>
struct Family {
    std::string_view name;
    std::string_view help;
    Figure (*read)(const Subject&);
};

// clang-format off
constexpr Family<Stats> kRunFamilies[] = {
    {"uptime_seconds", "Time since the start.",
     [](const Stats& s) -> Figure { return s.uptime_seconds; }},
    {"healthy", "1 while /health lists no problem.",
     [](const Stats& s) -> Figure { return is_healthy(s) ? 1 : 0; }},
    {"paused", "1 while --max-diff or --max-rate holds the devices back.",
     [](const Stats& s) -> Figure { return s.pause_reason.empty() ? 0 : 1; }},
    {"accepted_hashes_total", "Hashes that the accepted shares stand for on average.",
     [](const Stats& s) -> Figure { return s.accepted_hashes; }},
    {"expected_shares_total", "Shares that the hashes so far should have given on average.",
     [](const Stats& s) -> Figure { return s.expected_shares; }},
    {"seconds_per_share", "Expected time to a share, at the present rate and difficulty.",
     [](const Stats& s) { return s.seconds_per_share(); }},
    {"seconds_per_block", "Expected time to a block, at the present rate and network difficulty.",
     [](const Stats& s) { return s.seconds_per_block(); }},
};

constexpr Family<SearchStats> kSearchFamilies[] = {
    {"search_tries_total", "Salts or nonces that the search has tried.",
     [](const SearchStats& s) -> Figure { return s.tries; }},
    {"search_results_total", "Results that the search has found.",
     [](const SearchStats& s) -> Figure { return s.found; }},
    {"search_expected_seconds", "Expected time to the next result, at the present rate.",
     [](const SearchStats& s) { return s.expected_seconds; }},
    {"search_chance_ratio", "Chance that the tries since the last result would have given another.",
     [](const SearchStats& s) -> Figure { return s.chance_so_far; }},
    {"search_finished", "1 once the search has finished.",
     [](const SearchStats& s) -> Figure { return s.is_finished ? 1 : 0; }},
};

constexpr Family<DeviceStats> kDeviceFamilies[] = {
    {"device_hashing", "1 while the device works.",
     [](const DeviceStats& d) -> Figure { return d.state == DeviceState::hashing ? 1 : 0; }},
    {"device_hashes_per_second", "Recent mean rate.",
     [](const DeviceStats& d) -> Figure { return d.rate; }},
    {"device_hashes_total", "Hashes of finished launches.",
     [](const DeviceStats& d) -> Figure { return d.hashes; }},
    {"device_hits_total", "Results that the recheck confirmed.",
     [](const DeviceStats& d) -> Figure { return d.hits; }},
    {"device_hardware_errors_total", "Results that the recheck found wrong.",
     [](const DeviceStats& d) -> Figure { return d.hardware_errors; }},
    {"device_faults_total", "Failures and hangs.",
     [](const DeviceStats& d) -> Figure { return d.faults; }},
    {"device_temperature_celsius", "Temperature of the GPU.",
     [](const DeviceStats& d) { return d.sensors.celsius; }},
    {"device_power_watts", "Power that the card draws.",
     [](const DeviceStats& d) { return d.sensors.watts; }},
    {"device_fan_ratio", "Fan speed, from 0 to 1.",
     [](const DeviceStats& d) { return scaled(d.sensors.fan_percent, 0.01); }},
    {"device_clock_hertz", "Present clock of the GPU.",
     [](const DeviceStats& d) { return scaled(d.sensors.clock_mhz, 1e6); }},
};

constexpr Family<PoolStats> kPoolFamilies[] = {
    {"pool_active", "1 for the pool in use.",
     [](const PoolStats& p) -> Figure { return p.status.active ? 1 : 0; }},
    {"pool_connected", "1 while connected.",
     [](const PoolStats& p) -> Figure { return p.status.connected ? 1 : 0; }},
    {"pool_down", "1 while the pool is known to be failing.",
     [](const PoolStats& p) -> Figure { return p.status.down ? 1 : 0; }},
    {"pool_disconnects_total", "Connections lost.",
     [](const PoolStats& p) -> Figure { return p.status.disconnects; }},
    {"pool_blocks_total", "Accepted shares that were blocks.",
     [](const PoolStats& p) -> Figure { return p.shares.blocks; }},
    {"pool_difficulty", "Share difficulty of the latest job, on the pool's scale.",
     [](const PoolStats& p) { return p.job ? Figure(p.job->difficulty) : std::nullopt; }},
    {"pool_network_difficulty", "Network difficulty of the latest job.",
     [](const PoolStats& p) { return p.job ? Figure(p.job->network_difficulty) : std::nullopt; }},
    {"pool_round_trip_seconds", "Time that the latest share's answer took.",
     [](const PoolStats& p) { return p.seconds_since_share ? Figure(p.round_trip.count() / 1e3) : std::nullopt; }},
};
// clang-format on

/// Collects the text. Each family starts with begin(), and its samples follow.
class MetricsWriter {
public:
    void begin(std::string_view name, std::string_view help) {
        name_ = formatted("ccminer_{}", name);
        heading_ = formatted("# HELP {0} {1}\n# TYPE {0} {2}\n", name_, help,
                             name.ends_with("_total") ? "counter" : "gauge");
    }

    /// Leaves out a figure that is not known. A family without samples gets no heading either.
    void add(const std::string& labels, Figure figure) {
        if (!figure || !std::isfinite(*figure)) return;
        text_ += formatted("{}{}{} {}\n", heading_, name_, labels.empty() ? "" : '{' + labels + '}', *figure);
        heading_.clear();
    }

    template <class Subject>
    void add_families(std::span<const Family<Subject>> families, std::span<const Subject> subjects,
                      std::span<const std::string> labels) {
        for (const Family<Subject>& family : families) {
            begin(family.name, family.help);
            for (std::size_t i = 0; i < subjects.size(); ++i) add(labels[i], family.read(subjects[i]));
        }
    }

    void add_shares(const std::string& labels, const ShareCounts& counts) {
        add(labels + ",outcome=\"accepted\"", counts.accepted);
        add(labels + ",outcome=\"rejected\"", counts.rejected);
        add(labels + ",outcome=\"stale\"", counts.stale);
        add(labels + ",outcome=\"dropped\"", counts.dropped);
    }

    void add_reasons(const std::string& labels, const ReasonCounts& reasons) {
        for (const auto& [reason, count] : reasons) add(labels + ',' + metric_label("reason", reason), count);
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string name_;
    std::string heading_;
    std::string text_;
};

}  // namespace

std::string prometheus_metrics(const Stats& stats) {
    // The labels include the positions, because two workers can use one card and two pools can have one name.
    std::vector<std::string> devices;
    for (const DeviceStats& device : stats.devices) {
        devices.push_back(formatted("worker=\"{}\",{},{}", devices.size(),
                                    metric_label("device", device.facts.label),
                                    metric_label("model", device.facts.name)));
    }
    std::vector<std::string> pools;
    for (const PoolStats& pool : stats.pools) {
        pools.push_back(formatted("pool=\"{}\",{}", pools.size(), metric_label("name", pool.status.name)));
    }

    MetricsWriter out;
    out.begin("info", "Version and algorithm.");
    out.add(metric_label("version", kVersion) + ',' + metric_label("algo", stats.algorithm), 1);
    out.begin("activity_info", "What the program is doing: mining, a benchmark or a search.");
    out.add(metric_label("activity", to_string(stats.activity)), 1);
    out.add_families<Stats>(kRunFamilies, {&stats, 1}, std::array{std::string()});
    if (stats.search)
        out.add_families<SearchStats>(kSearchFamilies, {&*stats.search, 1}, std::array{std::string()});
    out.add_families<DeviceStats>(kDeviceFamilies, stats.devices, devices);
    out.add_families<PoolStats>(kPoolFamilies, stats.pools, pools);
    out.begin("device_shares_total", "Shares by device and outcome.");
    for (std::size_t i = 0; i < devices.size(); ++i) out.add_shares(devices[i], stats.devices[i].shares);
    out.begin("pool_shares_total", "Shares by pool and outcome.");
    for (std::size_t i = 0; i < pools.size(); ++i) out.add_shares(pools[i], stats.pools[i].shares);
    out.begin("pool_rejects_total", "Rejected and stale shares by pool, and by the reason that it gave.");
    for (std::size_t i = 0; i < pools.size(); ++i) out.add_reasons(pools[i], stats.pools[i].rejects);
    out.begin("pool_drops_total", "Shares that were not sent or got no answer, by pool and by reason.");
    for (std::size_t i = 0; i < pools.size(); ++i) out.add_reasons(pools[i], stats.pools[i].drops);
    return out.text();
}

}  // namespace ccminer
