#include "rig/stats.h"

#include <algorithm>
#include <set>

namespace ccminer {
namespace {

std::optional<double> seconds_for(const Stats& stats, double JobStats::*hashes) {
    const PoolStats* pool = stats.pool();
    if (!stats.has_work || pool == nullptr || !pool->job) return std::nullopt;
    const double count = (*pool->job).*hashes;
    return count > 0 && stats.rate() > 0 ? std::optional(count / stats.rate()) : std::nullopt;
}

}  // namespace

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

std::uint64_t Stats::hashes() const {
    std::uint64_t sum = 0;
    for (const DeviceStats& device : devices) sum += device.hashes;
    return sum;
}

std::uint64_t Stats::hardware_errors() const {
    std::uint64_t sum = 0;
    for (const DeviceStats& device : devices) sum += device.hardware_errors;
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

bool Stats::rate_has_settled() const {
    return rate() > 0 && std::ranges::none_of(devices, [](const DeviceStats& device) {
               return device.state == DeviceState::preparing ||
                      (device.state == DeviceState::hashing && device.rate == 0);
           });
}

std::optional<double> Stats::seconds_per_share() const {
    return seconds_for(*this, &JobStats::hashes_per_share);
}

std::optional<double> Stats::seconds_per_block() const {
    return seconds_for(*this, &JobStats::hashes_per_block);
}

RejectCounts Stats::rejects() const {
    RejectCounts all;
    for (const PoolStats& each : pools) {
        for (const auto& [reason, count] : each.rejects) all[reason] += count;
    }
    return all;
}

}  // namespace ccminer
