#include "rig/device_table.h"

#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

std::string figure_text(std::optional<double> figure, std::string_view unit) {
    return figure ? formatted("{:.0f} {}", *figure, unit) : "-";
}

/// "18.3k", and at large N "0.0042".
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

/// A device that does not hash has no rate, so its state takes that place.
std::string table_row(const DeviceStats& device) {
    const bool has_rate = device.state == DeviceState::hashing || device.rate > 0;
    return table_line(
        {device.facts.label, has_rate ? rate_text(device.rate) : std::string(to_string(device.state)),
         figure_text(device.sensors.celsius, "C"), figure_text(device.sensors.watts, "W"),
         efficiency_text(device.hashes_per_joule()),
         formatted("{}/{}/{}", device.shares.accepted, device.shares.refused(), device.hardware_errors)});
}

DeviceStats all_devices(const Stats& stats) {
    DeviceStats total;
    total.facts.label = "All";
    total.state = DeviceState::hashing;
    total.rate = stats.rate();
    total.sensors.watts = stats.watts();
    total.shares = stats.shares;
    total.hardware_errors = stats.hardware_errors();
    return total;
}

}  // namespace

std::vector<std::string> device_table(const Stats& stats) {
    std::vector<std::string> lines{
        table_line({"Device", "Rate", "Temp", "Power", "H/J", "Acc/Rej/HW errors"})};
    for (const DeviceStats& device : stats.devices) lines.push_back(table_row(device));
    if (stats.devices.size() > 1) lines.push_back(table_row(all_devices(stats)));
    if (const std::optional<double> share = stats.seconds_per_share()) {
        lines.push_back("Expected: share " + duration_text(Seconds{*share}));
        if (const std::optional<double> block = stats.seconds_per_block()) {
            lines.back() += ", block " + duration_text(Seconds{*block});
        }
    }
    return lines;
}

}  // namespace ccminer
