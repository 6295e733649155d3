#include "monitor/http/status.h"

#include "core/version.h"
#include "miner/health.h"

namespace ccminer {
namespace {

template <class Items, class Convert>
json::Value array_of(const Items& items, const Convert& convert) {
    json::Value array = json::array();
    for (const auto& item : items) array.push(convert(item));
    return array;
}

json::Value text_or_null(const std::string& text) {
    return text.empty() ? json::Value() : json::Value(text);
}

json::Value counts_json(const ShareCounts& counts) {
    return json::object({{"accepted", counts.accepted},
                         {"rejected", counts.rejected},
                         {"stale", counts.stale},
                         {"dropped", counts.dropped},
                         {"blocks", counts.blocks}});
}

json::Value reasons_json(const ReasonCounts& reasons) {
    json::Value counts = json::object();
    for (const auto& [reason, count] : reasons) counts.set(reason, count);
    return counts;
}

json::Value setup_json(const BackendSetup& setup) {
    return json::object({{"launch_config", setup.launch_config},
                         {"lookup_gap", setup.lookup_gap},
                         {"hashes_per_launch", setup.hashes_per_launch},
                         {"memory_bytes", setup.memory_bytes}});
}

json::Value device_json(const DeviceStats& device) {
    return json::object({{"label", device.facts.label},
                         {"name", device.facts.name},
                         {"pci_address", text_or_null(device.facts.pci_address)},
                         {"state", to_string(device.state)},
                         {"last_error", text_or_null(device.last_error)},
                         {"setup", device.setup ? setup_json(*device.setup) : json::Value()},
                         {"hashes_per_second", device.rate},
                         {"hashes", device.hashes},
                         {"hits", device.hits},
                         {"hardware_errors", device.hardware_errors},
                         {"faults", device.faults},
                         {"shares", counts_json(device.shares)},
                         {"celsius", device.sensors.celsius},
                         {"watts", device.sensors.watts},
                         {"hashes_per_joule", device.hashes_per_joule()},
                         {"fan_percent", device.sensors.fan_percent},
                         {"clock_mhz", device.sensors.clock_mhz},
                         {"memory_clock_mhz", device.sensors.memory_clock_mhz}});
}

json::Value job_json(const JobStats& job) {
    return json::object({{"id", job.id},
                         {"height", job.height},
                         {"difficulty", job.difficulty},
                         {"network_difficulty", job.network_difficulty},
                         {"block_difficulty", job.block_difficulty}});
}

json::Value pool_json(const PoolStats& pool) {
    return json::object(
        {{"name", pool.status.name},
         {"url", pool.status.url},
         {"user", pool.status.user},
         {"algo", pool.status.algorithm},
         {"solo", pool.is_solo()},
         {"active", pool.status.active},
         {"connected", pool.status.connected},
         {"down", pool.status.down},
         {"disabled", pool.status.disabled},
         {"last_error", text_or_null(pool.status.last_error)},
         {"disconnects", pool.status.disconnects},
         {"connected_seconds", pool.status.connected_seconds},
         {"job", pool.job ? job_json(*pool.job) : json::Value()},
         {"shares", counts_json(pool.shares)},
         {"reject_reasons", reasons_json(pool.rejects)},
         {"drop_reasons", reasons_json(pool.drops)},
         {"best_share", pool.best_share},
         {"best_share_on_pool_scale", pool.best_share_on_pool_scale},
         {"round_trip_ms", pool.seconds_since_share ? pool.round_trip.count() : json::Value()},
         {"seconds_since_share", pool.seconds_since_share}});
}

json::Value share_json(const ShareRecord& share) {
    return json::object({{"time", share.unix_time},
                         {"device", share.device},
                         {"pool", share.pool},
                         {"difficulty", share.difficulty},
                         {"difficulty_on_pool_scale", share.difficulty_on_pool_scale},
                         {"job_difficulty", share.job_difficulty},
                         {"block", share.is_block},
                         {"outcome", to_string(share.verdict.outcome)},
                         {"reason", text_or_null(share.verdict.reason)}});
}

json::Value search_json(const SearchStats& search) {
    return json::object({{"command", search.command},
                         {"goal", search.goal},
                         {"tries", search.tries},
                         {"expected_seconds", search.expected_seconds},
                         {"chance_so_far", search.chance_so_far},
                         {"found", search.found},
                         {"results", array_of(search.recent_results, text_or_null)},
                         {"finished", search.is_finished}});
}

json::Value sample_json(const RateSample& sample) {
    return json::array({sample.unix_time, sample.rate});
}

}  // namespace

json::Value status_json(const Stats& stats) {
    const bool has_n = stats.pow && stats.pow->is_scrypt();
    return json::object({{"version", kVersion},
                         {"rig", text_or_null(stats.rig_name)},
                         {"activity", to_string(stats.activity)},
                         {"ended", stats.ending ? json::Value(to_string(*stats.ending)) : json::Value()},
                         {"search", stats.search ? search_json(*stats.search) : json::Value()},
                         {"solo", stats.is_solo()},
                         {"time", stats.unix_time},
                         {"uptime_seconds", stats.uptime_seconds},
                         {"algo", text_or_null(stats.algorithm)},
                         {"n", has_n ? json::Value(stats.pow->n) : json::Value()},
                         {"health", health_json(stats)},
                         {"paused", text_or_null(stats.pause_reason)},
                         {"hashes_per_second", stats.rate()},
                         {"watts", stats.watts()},
                         {"shares", counts_json(stats.shares)},
                         {"reject_reasons", reasons_json(stats.rejects())},
                         {"drop_reasons", reasons_json(stats.drops())},
                         {"accepted_hashes", stats.accepted_hashes},
                         {"seconds_per_share", stats.seconds_per_share()},
                         {"seconds_per_block", stats.seconds_per_block()},
                         {"seconds_since_accepted", stats.seconds_since_accepted},
                         {"devices", array_of(stats.devices, device_json)},
                         {"pools", array_of(stats.pools, pool_json)},
                         {"recent_shares", array_of(stats.recent_shares, share_json)},
                         {"history", array_of(stats.history, sample_json)}});
}

json::Value health_json(const Stats& stats) {
    json::Value problems = json::array();
    json::Value warnings = json::array();
    for (const Finding& finding : assess_health(stats))
        (finding.is_problem() ? problems : warnings).push(finding.text);
    return json::object({{"ok", problems.size() == 0}, {"problems", problems}, {"warnings", warnings}});
}

}  // namespace ccminer
