#include "miner/stats.h"

#include <set>

namespace ccminer {

std::string_view to_string(DeviceState state) {
    switch (state) {
        case DeviceState::waiting:
            return "waiting";
        case DeviceState::preparing:
            return "preparing";
        case DeviceState::hashing:
            return "hashing";
        case DeviceState::cooling:
            return "cooling";
        case DeviceState::restarting:
            return "restarting";
        case DeviceState::disabled:
            break;
    }
    return "disabled";
}

std::string_view to_string(Verdict::Outcome outcome) {
    switch (outcome) {
        case Verdict::Outcome::accepted:
            return "accepted";
        case Verdict::Outcome::rejected:
            return "rejected";
        case Verdict::Outcome::stale:
            return "stale";
        case Verdict::Outcome::dropped:
            break;
    }
    return "dropped";
}

std::optional<double> DeviceStats::hashes_per_joule() const {
    if (sensors.watts.value_or(0) <= 0) return std::nullopt;
    return rate / *sensors.watts;
}

double Stats::rate() const {
    double sum = 0;
    for (const DeviceStats& device : devices) sum += device.rate;
    return sum;
}

std::optional<double> Stats::watts() const {
    std::optional<double> sum;
    std::set<std::string_view> counted;
    for (const DeviceStats& device : devices) {
        if (device.sensors.watts && counted.insert(device.facts.label).second) {
            sum = sum.value_or(0) + *device.sensors.watts;
        }
    }
    return sum;
}

}  // namespace ccminer
