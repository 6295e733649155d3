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

template <class Number>
Number sum_over_devices(const Stats& stats, Number DeviceStats::*figure) {
    Number sum = 0;
    for (const DeviceStats& device : stats.devices) sum += device.*figure;
    return sum;
}

ReasonCounts sum_over_pools(const Stats& stats, ReasonCounts PoolStats::*reasons) {
    ReasonCounts sums;
    for (const PoolStats& pool : stats.pools) {
        for (const auto& [reason, count] : pool.*reasons) sums[reason] += count;
    }
    return sums;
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

std::string_view to_string(Activity activity) {
    switch (activity) {
        case Activity::mining:
            return "mining";
        case Activity::benchmark:
            return "benchmark";
        case Activity::search:
            break;
    }
    return "search";
}

std::string_view to_string(Ending ending) {
    switch (ending) {
        case Ending::finished:
            return "finished";
        case Ending::stopped:
            return "stopped";
        case Ending::failed:
            break;
    }
    return "failed";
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

bool PoolStats::is_solo() const {
    return job ? job->is_solo : status.url.starts_with("http");
}

double Stats::rate() const {
    return sum_over_devices(*this, &DeviceStats::rate);
}

std::uint64_t Stats::hashes() const {
    return sum_over_devices(*this, &DeviceStats::hashes);
}

std::uint64_t Stats::hits() const {
    return sum_over_devices(*this, &DeviceStats::hits);
}

std::uint64_t Stats::hardware_errors() const {
    return sum_over_devices(*this, &DeviceStats::hardware_errors);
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

ReasonCounts Stats::rejects() const {
    return sum_over_pools(*this, &PoolStats::rejects);
}

ReasonCounts Stats::drops() const {
    return sum_over_pools(*this, &PoolStats::drops);
}

bool Stats::is_solo() const {
    const auto has_pool_shares = [](const PoolStats& each) {
        return !each.is_solo() && each.shares.answered() + each.shares.dropped > 0;
    };
    return is_on_node() && std::ranges::none_of(pools, has_pool_shares);
}

}  // namespace ccminer
