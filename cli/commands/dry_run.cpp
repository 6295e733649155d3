// --dry-run: prints the resolved settings, without passwords.
#include "cli/commands/commands.h"
#include "cli/devices.h"
#include "cli/output/text_table.h"
#include "util/text.h"

namespace ccminer {
namespace {

json::Value seconds_json(std::optional<Seconds> duration) {
    return duration ? json::Value(duration->count()) : nullptr;
}

json::Value text_or_null(const std::string& text) {
    return text.empty() ? nullptr : json::Value(text);
}

template <class T, class Convert = std::identity>
json::Value list_json(const std::vector<T>& items, Convert convert = {}) {
    json::Value list = json::array();
    for (const T& item : items) list.push(std::invoke(convert, item));
    return list;
}

json::Value pool_json(const PoolSettings& pool) {
    return json::object(
        {{"url", pool.url.text()},
         {"user", pool.user},
         {"pass", pool.password.empty() ? "" : "***"},
         {"name", text_or_null(pool.name)},
         {"algo", pool.algorithm.name()},
         {"coin", text_or_null(to_lower(pool.algorithm.chain().name))},
         {"difficulty_factor", pool.algorithm.facts().difficulty_factor * pool.difficulty_factor},
         {"disabled", pool.disabled},
         {"scantime", seconds_json(pool.scan_time)},
         {"time_limit", seconds_json(pool.limits.time)},
         {"shares_limit", pool.limits.shares},
         {"max_diff", pool.limits.network_difficulty},
         {"max_rate", pool.limits.network_rate},
         {"coinbase_addr", text_or_null(pool.coinbase_address)},
         {"coinbase_sig", text_or_null(pool.coinbase_signature)},
         {"cookie_file", text_or_null(pool.cookie_file)}});
}

json::Value network_json(const NetworkSettings& network) {
    return json::object({{"retries", network.retries ? json::Value(*network.retries) : json::Value(-1)},
                         {"loop_pools", network.loop_pools},
                         {"retry_pause", seconds_json(network.retry_pause)},
                         {"timeout", seconds_json(network.timeout)},
                         {"primary_retry", seconds_json(network.primary_retry)},
                         {"proxy", text_or_null(without_password(network.proxy))},
                         {"no_proxy", text_or_null(network.proxy_exceptions.value_or(""))},
                         {"cert", text_or_null(network.certificate_file)},
                         {"cert_check", network.check_certificate},
                         {"user_agent", network.user_agent},
                         {"longpoll", network.long_poll},
                         {"stratum", network.follow_stratum},
                         {"extranonce", network.subscribe_extranonce},
                         {"gbt", network.getblocktemplate},
                         {"getwork", network.getwork},
                         {"submit_stale", network.submit_stale},
                         {"allow_redirect", network.allow_redirect},
                         {"block_dir", text_or_null(network.block_directory)}});
}

void add_device_settings(json::Value& result, const DeviceSettings& devices) {
    result.set("devices", devices.selectors.empty() ? json::array({"all"}) : list_json(devices.selectors))
        .set("launch_config", list_json(devices.launch.items, &LaunchRequest::text))
        .set("lookup_gap", list_json(devices.lookup_gap.items))
        .set("texture_cache",
             list_json(devices.texture.items, [](TextureMode mode) { return static_cast<int>(mode); }))
        .set("batchsize", list_json(devices.batch_size.items))
        .set("interactive", list_json(devices.interactive.items))
        .set("hashes_per_launch", list_json(devices.hashes_per_launch.items))
        .set("autotune", devices.autotune)
        .set("max_hash_time", devices.max_hash_seconds.value_or(GpuOptions().max_hash_seconds))
        .set("max_memory", list_json(devices.max_bytes.items))
        .set("host_memory", devices.host_bytes)
        .set("threads", devices.cpu.threads != 0 ? json::Value(devices.cpu.threads) : nullptr)
        .set("simd", text_or_null(devices.cpu.simd));
}

json::Value limits_json(const MinerSettings& miner) {
    json::Value limits = json::object({{"time_limit", seconds_json(miner.time_limit)},
                                       {"shares_limit", miner.share_limit},
                                       {"watchdog", seconds_json(miner.rig.watchdog.stall_limit)},
                                       {"supervised", miner.rig.watchdog.supervised}});
    const auto add_levels = [&](const std::string& ending, const std::optional<PauseLevels>& levels) {
        limits.set("max_" + ending, levels ? json::Value(levels->pause_above) : nullptr);
        limits.set("resume_" + ending, levels ? levels->resume_at : std::nullopt);
    };
    add_levels("temp", miner.rig.temperature);
    const std::vector<double>& by_device = miner.rig.device_temperatures;
    limits.set("tlimit", by_device.empty() ? nullptr : list_json(by_device));
    add_levels("diff", miner.network_difficulty);
    add_levels("rate", miner.network_rate);
    return limits;
}

json::Value api_json(const RigApiSettings& api) {
    return json::object({{"bind", api.address.text()},
                         {"allow", text_or_null(api.allow)},
                         {"groups", text_or_null(api.groups)},
                         {"remote", api.remote},
                         {"control", api.control}});
}

json::Value log_json(const Settings& settings) {
    const ReportSettings& report = settings.miner.rig.report;
    return json::object({{"file", text_or_null(settings.log.file)},
                         {"syslog", settings.log.syslog ? json::Value(settings.log.syslog_prefix) : nullptr},
                         {"color", settings.log.color},
                         {"quiet", report.quiet},
                         {"debug", settings.log.debug},
                         {"protocol_dump", settings.network.protocol_dump},
                         {"show_diff", report.show_difficulty},
                         {"statsavg", seconds_json(report.rate_window)},
                         {"max_log_rate", seconds_json(report.rate_interval)},
                         {"table_interval", seconds_json(report.table_interval)}});
}

json::Value settings_json(const Settings& settings) {
    json::Value result = settings.every_algorithm ? json::object({{"algo", "all"}, {"n", nullptr}})
                                                  : result_object(settings.algorithm, settings.pow());
    if (settings.personality != Personality::either) {
        result.set("personality", settings.personality == Personality::cudaminer ? "cudaminer" : "ccminer");
    }
    result.set("benchmark", settings.command == Command::benchmark)
        .set("pools", list_json(settings.pools, pool_json));
    add_device_settings(result, settings.devices);
    return result.set("network", network_json(settings.network))
        .set("limits", limits_json(settings.miner))
        .set("api", settings.api_enabled ? api_json(settings.api) : nullptr)
        .set("http", settings.http ? json::Value(settings.http->address.text()) : nullptr)
        .set("rig_name", text_or_null(settings.rig_name))
        .set("log", log_json(settings))
        .set("background", settings.process.background)
        .set("cpu_affinity", settings.process.affinity_mask)
        .set("cpu_priority", settings.process.priority);
}

std::string plain_text(const json::Value& scalar) {
    if (scalar.is_null()) return "auto";
    if (const auto integer = scalar.as_integer()) return std::to_string(*integer);
    const std::optional<std::string_view> text = scalar.as_string();
    return text ? printable(*text) : scalar.dump();
}

/// Adds a row for each value that is not null. A row is named by the value's path, such as "pools[0].url".
void flatten(const std::string& path, const json::Value& value, std::vector<TextRow>& rows) {
    for (const json::Member& member : value.members()) {
        flatten(path.empty() ? member.key : formatted("{}.{}", path, member.key), member.value, rows);
    }
    if (value.is_object() || value.is_null()) return;
    std::vector<std::string> texts;
    std::size_t position = 0;
    for (const json::Value& item : value.is_array() ? value.items() : std::vector{value}) {
        if (item.is_object()) {
            flatten(formatted("{}[{}]", path, position++), item, rows);
        } else {
            texts.push_back(plain_text(item));
        }
    }
    if (!texts.empty()) rows.push_back({path, join(texts, ",")});
}

}  // namespace

ExitCode run_dry_run(const Session& session) {
    const Settings& settings = session.settings;
    log_card_settings(settings.devices.card_settings, {});
    if (settings.command == Command::mine && settings.pools.empty())
        log::warning("No pool was given; -o adds one");
    const json::Value resolved = settings_json(settings);
    std::vector<TextRow> rows;
    flatten("", resolved, rows);
    session.output.print(settings.json ? resolved.dump(2) + '\n' : table_text(rows));
    return ExitCode::ok;
}

}  // namespace ccminer
