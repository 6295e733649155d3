#include "rig/device_table.h"

#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

std::string figure_text(std::optional<double> figure, std::string_view unit) {
    return figure ? formatted("{:.0f} {}", *figure, unit) : "-";
}

/// Returns, for example, "18.3k", or "0.0042" for a scrypt with a large N.
std::string efficiency_text(std::optional<double> hashes_per_joule) {
    if (!hashes_per_joule) return "-";
    double figure = *hashes_per_joule;
    if (figure > 0 && figure < 0.1) return formatted("{:.4f}", figure);
    constexpr std::string_view kPrefixes[] = {"", "k", "M", "G", "T"};
    std::size_t unit = 0;
    for (; figure >= 999.5 && unit + 1 < std::size(kPrefixes); ++unit) figure /= 1000;
    return formatted("{:.3g}{}", figure, kPrefixes[unit]);
}

std::string table_line(const std::array<std::string, 6>& cells) {
    return formatted("{:<7} {:>11} {:>5} {:>7} {:>6} {:>17}", cells[0], cells[1], cells[2], cells[3],
                     cells[4], cells[5]);
}

std::string table_row(const DeviceStats& device, bool is_mining) {
    // A device that does not hash has no rate, so its state takes that place.
    const bool has_rate = device.state == DeviceState::hashing || device.rate > 0;
    const std::string results = is_mining
                                    ? formatted("{}/{}", device.shares.accepted, device.shares.refused())
                                    : std::to_string(device.hits);
    return table_line(
        {device.facts.label, has_rate ? rate_text(device.rate) : std::string(to_string(device.state)),
         figure_text(device.sensors.celsius, "C"), figure_text(device.sensors.watts, "W"),
         efficiency_text(device.hashes_per_joule()), formatted("{}/{}", results, device.hardware_errors)});
}

DeviceStats all_devices(const Stats& stats) {
    DeviceStats total;
    total.facts.label = "All";
    total.state = DeviceState::hashing;
    total.rate = stats.rate();
    total.sensors.watts = stats.watts();
    total.shares = stats.shares;
    total.hits = stats.hits();
    total.hardware_errors = stats.hardware_errors();
    return total;
}

/// Returns, for example, "share 20 s, block 18 days". It is empty while neither time is known.
std::string expected_times_text(const Stats& stats) {
    std::vector<std::string> times;
    if (const std::optional<double> share = stats.seconds_per_share(); share && !stats.is_on_node()) {
        times.push_back("share " + duration_text(Seconds{*share}));
    }
    if (const std::optional<double> block = stats.seconds_per_block()) {
        times.push_back("block " + duration_text(Seconds{*block}));
    }
    return join(times, ", ");
}

}  // namespace

std::vector<std::string> device_table(const Stats& stats) {
    const bool is_mining = stats.activity == Activity::mining;
    std::vector<std::string> lines{table_line(
        {"Device", "Rate", "Temp", "Power", "H/J", is_mining ? "Acc/Rej/HW errors" : "Hits/HW errors"})};
    for (const DeviceStats& device : stats.devices) lines.push_back(table_row(device, is_mining));
    if (stats.devices.size() > 1) lines.push_back(table_row(all_devices(stats), is_mining));
    if (stats.shares.dropped > 0) {
        lines.push_back(
            formatted("Dropped {}s: {}", mining_terms(stats.is_solo()).result, stats.shares.dropped));
    }
    if (const std::string times = expected_times_text(stats); !times.empty())
        lines.push_back("Expected: " + times);
    return lines;
}

}  // namespace ccminer
