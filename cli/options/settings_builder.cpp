#include "cli/options/settings_builder.h"

#include <utility>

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
    if (!builder.pool_options.front().url) {
        throw UsageError(
            "no pool was given, and there is no default one\n"
            "  to mine:      ccminer -a scrypt -o stratum+tcp://HOST:PORT -u USER -p PASSWORD\n"
            "  to measure:   ccminer --benchmark\n"
            "  all options:  ccminer --help");
    }
    if (builder.json) builder.note(log::Level::notice, "--json has no effect on mining; --http serves JSON");
}

void resolve_algorithm(SettingsBuilder& builder) {
    const bool benchmark = builder.command == Command::benchmark;
    const bool self_test = builder.command == Command::self_test;
    if (builder.every_algorithm && !benchmark && !self_test) {
        throw UsageError("-a all is for --benchmark and --self-test; name one algorithm, such as -a scrypt");
    }
    if (builder.algorithm_given) return;
    builder.every_algorithm =
        self_test || (benchmark && !builder.json && builder.personality != Personality::cudaminer);
}

/// The timings that the old miners take when none is given.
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

PoolSettings resolve_pool(const SettingsBuilder& builder, const PoolOptions& given,
                          const PoolSettings& previous) {
    PoolSettings pool = given.rest;
    pool.url = given.url.value_or(Url());
    pool.user = given.user.value_or(previous.user);
    pool.password = given.password.value_or(previous.password);
    pool.coinbase_address = given.coinbase_address.value_or(previous.coinbase_address);
    pool.coinbase_signature = builder.coinbase_signature;
    pool.algorithm = given.algorithm.value_or(builder.algorithm);
    pool.scan_time = given.scan_time.value_or(builder.scan_time.value_or(pool.scan_time));
    pool.difficulty_factor = builder.difficulty_factor;
    pool.given_multiplier = 1 / builder.difficulty_factor;
    // cudaminer scales keccak's difficulty by 256, the algorithm table by ccminer's 128.
    if (builder.personality == Personality::cudaminer && pool.algorithm.facts().name == "keccak") {
        pool.difficulty_factor *= 2;
    }
    return pool;
}

void resolve_pools(SettingsBuilder& builder) {
    // cpuminer has one --coinbase-addr for the whole command line, wherever it stands.
    PoolSettings previous;
    previous.coinbase_address = builder.pool().coinbase_address.value_or("");
    for (const PoolOptions& given : builder.pool_options) {
        if (!given.url) continue;
        previous = resolve_pool(builder, given, previous);
        builder.pools.push_back(previous);
    }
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

void note_idle_limits(SettingsBuilder& builder) {
    const bool mines = builder.command == Command::mine;
    if (builder.miner.time_limit && !mines && builder.command != Command::benchmark &&
        builder.subcommand == nullptr) {
        builder.note(log::Level::notice, "--time-limit has no effect on this command");
    }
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
    use.option->apply(*this, use.value);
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

void SettingsBuilder::add_pool(Url url) {
    if (pool().url) pool_options.emplace_back();
    if (url.user) pool().user = std::exchange(url.user, std::nullopt);
    if (url.password) pool().password = std::exchange(url.password, std::nullopt);
    pool().url = std::move(url);
}

Settings SettingsBuilder::finish() {
    if (!prints_fixed_text(command)) {
        check_command(*this);
        resolve_algorithm(*this);
        resolve_network(*this);
        resolve_pools(*this);
        miner.rig.temperature = resolve_levels(*this, temperature, "temp");
        miner.network_difficulty = resolve_levels(*this, network_difficulty, "diff");
        miner.network_rate = resolve_levels(*this, network_rate, "rate");
        note_idle_limits(*this);
        api.check();
    }
    resolve_output(*this);
    return static_cast<const Settings&>(*this);
}

}  // namespace ccminer
