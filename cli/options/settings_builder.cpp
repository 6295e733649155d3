#include "cli/options/settings_builder.h"

#include <cstdlib>
#include <utility>

#include "cli/options/coins.h"
#include "cli/options/help.h"
#include "cli/options/pool_list.h"
#include "core/version.h"
#include "net/pool_client.h"
#include "util/error.h"
#include "util/text.h"

namespace ccminer {
namespace {

using namespace std::chrono_literals;

void require_command(const SettingsBuilder& builder, bool given, std::string_view option, Command command,
                     std::string_view command_name) {
    if (given && builder.command != command) {
        throw UsageError(formatted("{} belongs to {}; add that, or leave it out", option, command_name));
    }
}

void check_command(SettingsBuilder& builder) {
    require_command(builder, builder.nonces.has_value(), "--nonces", Command::scan, "--scan HEADER");
    require_command(builder, builder.target.has_value(), "--target", Command::scan, "--scan HEADER");
    require_command(builder, builder.first_only, "--first", Command::scan, "--scan HEADER");
    require_command(builder, builder.exhaustive, "--exhaustive", Command::autotune, "--autotune");
    require_command(builder, builder.capability.has_value(), "--compute-capability", Command::list_kernels,
                    "--list-kernels");
    if (builder.command != Command::mine || builder.dry_run) return;
    if (!builder.pool_options.front().url)
        throw UsageError("no command and no pool was given, and there is no default pool\n\n" +
                         overview_text());
    if (builder.json) builder.note(log::Level::notice, "--json has no effect on mining; --http serves JSON");
}

void resolve_algorithm(SettingsBuilder& builder) {
    const bool benchmark = builder.command == Command::benchmark;
    const bool self_test = builder.command == Command::self_test;
    if (builder.every_algorithm && !benchmark && !self_test) {
        throw UsageError("-a all is for --benchmark and --self-test; name one algorithm, such as -a scrypt");
    }
    if (builder.coin && !builder.every_algorithm) {
        const auto given = builder.algorithm_given ? std::optional(builder.algorithm) : std::nullopt;
        builder.algorithm = algorithm_for_coin(*builder.coin, given, builder.notes);
        builder.algorithm_given = true;
    }
    if (builder.algorithm_given) return;
    builder.every_algorithm =
        self_test || (benchmark && !builder.json && builder.personality != Personality::cudaminer);
}

/// Returns the value of an environment variable, or an empty string. As in curl, the name in lower case is
/// tried first.
std::string environment_value(const char* lower_name, const char* upper_name) {
    for (const char* name : {lower_name, upper_name}) {
        const char* value = std::getenv(name);
        if (value != nullptr && !trim(value).empty()) return std::string(trim(value));
    }
    return "";
}

void resolve_proxy(SettingsBuilder& builder) {
    NetworkSettings& network = builder.network;
    network.proxy = builder.proxy.value_or(environment_value("all_proxy", "ALL_PROXY"));
    if (!builder.proxy && !network.proxy.empty())
        network.proxy_exceptions = environment_value("no_proxy", "NO_PROXY");
}

/// Fills in the network's defaults. The timings are those of the old miners.
void resolve_network(SettingsBuilder& builder) {
    NetworkSettings& network = builder.network;
    if (builder.personality == Personality::cudaminer) {
        network.retry_pause = 15s;
        network.timeout = 270s;
        builder.scan_time = builder.scan_time.value_or(5s);
    } else if (builder.pool_options.size() > 1) {
        network.retry_pause = 5s;
        network.timeout = 60s;
    }
    network.retry_pause = builder.retry_pause.value_or(network.retry_pause);
    network.timeout = builder.timeout.value_or(network.timeout);
    if (builder.personality == Personality::ccminer && builder.pool_options.size() > 1)
        network.loop_pools = true;
    if (network.user_agent == NetworkSettings().user_agent) network.user_agent += formatted("/{}", kVersion);
}

std::optional<PauseLevels> resolve_levels(SettingsBuilder& builder, SettingsBuilder::Levels levels,
                                          std::string_view ending) {
    if (levels.pause == 0) {
        if (levels.resume != 0) {
            builder.note(log::Level::warning,
                         formatted("--resume-{0} has no effect without --max-{0}", ending));
        }
        return std::nullopt;
    }
    if (levels.resume > levels.pause) {
        throw UsageError(
            formatted("--resume-{0} {1} is above --max-{0} {2}; give a level no higher than that", ending,
                      levels.resume, levels.pause));
    }
    return PauseLevels{levels.pause, levels.resume != 0 ? std::optional(levels.resume) : std::nullopt};
}

/// --tlimit is a --max-temp for each card. Where both are given, the lower one holds.
void resolve_temperature(SettingsBuilder& builder) {
    RigSettings& rig = builder.miner.rig;
    SettingsBuilder::Levels levels = builder.temperature;
    std::vector<double> limits = rig.device_temperatures;
    std::erase(limits, 0);
    if (!limits.empty()) {
        const auto [lowest, highest] = std::ranges::minmax(limits);
        if (levels.resume > lowest)
            throw UsageError(
                formatted("--resume-temp {} is above --tlimit {}; give a level no higher than that",
                          levels.resume, lowest));
        levels.pause = levels.pause == 0 ? highest : std::min(levels.pause, highest);
    }
    rig.temperature = resolve_levels(builder, levels, "temp");
    if (rig.temperature && builder.exhaustive)
        throw UsageError(
            "--exhaustive runs for long, and cannot pause for a temperature; leave out --max-temp and "
            "--tlimit");
}

void note_limits_without_effect(SettingsBuilder& builder) {
    const bool mines = builder.command == Command::mine;
    if (builder.miner.time_limit && !mines && builder.command != Command::benchmark &&
        builder.subcommand == nullptr) {
        builder.note(log::Level::notice, "--time-limit has no effect on this command");
    }
    if (builder.miner.rig.temperature &&
        (builder.command == Command::autotune || builder.command == Command::self_test))
        builder.note(log::Level::notice, "This command is brief, and does not pause for a temperature limit");
    const auto is_stratum = [](const PoolSettings& pool) { return !pool.url.protocol().is_solo; };
    if (mines && builder.miner.network_rate && std::ranges::all_of(builder.pools, is_stratum)) {
        builder.note(log::Level::notice,
                     "--max-rate has no effect: Stratum does not tell the network's rate");
    }
}

void resolve_output(SettingsBuilder& builder) {
    const bool cudaminer = builder.personality == Personality::cudaminer;
    const bool old_command = builder.command == Command::mine || builder.command == Command::benchmark;
    const bool prints_json = builder.json && builder.command != Command::mine;
    builder.log.to_stderr = cudaminer || !old_command || prints_json || builder.dry_run;
    builder.miner.rig.report.cudaminer_lines = cudaminer;
    if (cudaminer) builder.log.color = false;
    if (cudaminer && !builder.api.address_given) builder.api_enabled = false;
}

}  // namespace

void SettingsBuilder::apply(const Assignment& use) {
    if (use.option->apply == nullptr) {
        note(log::Level::notice, formatted("{} has no effect. {}", use.place, use.option->help));
        return;
    }
    being_applied = &use;
    use.option->apply(*this, use.value);
    being_applied = nullptr;
    if (use.option->trait == Option::Trait::adds_items) return;
    if (std::optional<std::string> warning = overrides.observe(use, pool(), pool_options.size())) {
        note(log::Level::warning, std::move(*warning));
    }
}

void SettingsBuilder::choose(Command chosen) {
    if (prints_fixed_text(command)) return;
    if (command != Command::mine && command != chosen && !prints_fixed_text(chosen)) {
        throw UsageError("another command was given already; run one at a time");
    }
    command = chosen;
}

Algorithm SettingsBuilder::algorithm_named(std::string_view name) const {
    const bool eight_rounds = personality == Personality::cudaminer && to_lower(name) == "blake";
    return Algorithm::parse(eight_rounds ? "blakecoin" : name);
}

GivenText SettingsBuilder::given(std::string_view text) const {
    return {std::string(text), being_applied->place, being_applied->file, being_applied->is_default};
}

void SettingsBuilder::add_pool(std::string_view url) {
    const Url parsed = Url::parse(url);
    if (pool().url) pool_options.emplace_back();
    if (parsed.user) pool().user = given(*parsed.user);
    if (parsed.password) pool().password = given(*parsed.password);
    pool().url = given(url);
}

Settings SettingsBuilder::finish() {
    if (!prints_fixed_text(command)) {
        check_command(*this);
        resolve_algorithm(*this);
        resolve_network(*this);
        resolve_proxy(*this);
        pools = resolve_pools(*this);
        resolve_temperature(*this);
        miner.network_difficulty = resolve_levels(*this, network_difficulty, "diff");
        miner.network_rate = resolve_levels(*this, network_rate, "rate");
        note_limits_without_effect(*this);
        api.check();
    }
    resolve_output(*this);
    return static_cast<const Settings&>(*this);
}

}  // namespace ccminer
