// The default command: mines for pools and nodes.
#include <set>

#include "cli/commands/commands.h"
#include "cli/devices.h"
#include "cli/monitors.h"
#include "cli/options/help.h"
#include "miner/miner.h"
#include "net/pool_client.h"
#include "net/pools.h"
#include "util/text.h"

namespace ccminer {
namespace {

std::string function_text(const Algorithm& algorithm) {
    const Pow now = algorithm.pow_for(present_header(algorithm));
    if (!now.is_scrypt()) return std::string(algorithm.facts().summary);
    if (now == algorithm.pow_for(Header())) return formatted("N = {}", now.n);
    return formatted("N from each header, {} for one of today", now.n);
}

/// Returns the log line that says what a pool's algorithm means here. The two old miners gave some names
/// different meanings.
std::string meaning_of(const PoolSettings& pool, Personality personality) {
    const AlgorithmFacts& facts = pool.algorithm.facts();
    std::string_view hint;
    if (personality == Personality::either && facts.name == "blake")
        hint = "; cudaminer's blake is -a blakecoin";
    // Only Stratum scales its difficulty.
    if (pool.url.protocol().is_solo)
        return formatted("Algorithm {}: {}{}", pool.algorithm.name(), function_text(pool.algorithm), hint);
    if (personality == Personality::either && facts.name == "keccak" && pool.difficulty_factor == 1) {
        hint = "; -f 2 gives cudaminer's 256";
    }
    return formatted("Algorithm {}: {}, difficulty factor {}{}", pool.algorithm.name(),
                     function_text(pool.algorithm), difficulty_text(pool.difficulty_scale()), hint);
}

void log_algorithms(const Settings& settings) {
    std::set<std::string> said;
    for (const PoolSettings& pool : settings.pools) {
        const std::string meaning = meaning_of(pool, settings.personality);
        if (!pool.disabled && said.insert(meaning).second) log::info("{}", meaning);
    }
}

void log_proxy_from_environment(const Settings& settings) {
    const NetworkSettings& network = settings.network;
    const auto may_use_it = [&](const PoolSettings& pool) { return !network.proxy_for(pool.url).empty(); };
    if (!network.proxy_exceptions || std::ranges::none_of(settings.pools, may_use_it)) return;
    log::info("Using the proxy {} from ALL_PROXY, except for loopback and NO_PROXY",
              without_password(network.proxy));
}

/// Warns of each backup pool whose algorithm a device cannot mine. Otherwise the user would find out only
/// when the first pool is down.
void warn_of_unfit_backups(const Settings& settings, std::span<const ChosenDevice> chosen) {
    std::vector<Pow> known;
    for (const PoolSettings& pool : settings.pools) {
        const Pow pow = pool.algorithm.pow_for(present_header(pool.algorithm));
        if (pool.disabled || std::ranges::count(known, pow) > 0) continue;
        known.push_back(pow);
        if (known.size() == 1) continue;  // The workers report on the first pool's algorithm themselves.
        for (const ChosenDevice& device : chosen) {
            try {
                device.check_fit(pow);
            } catch (const Error& error) {
                log::warning("{} cannot mine {} for the backup {} {}: {}", device.facts().label,
                             pool.algorithm.name(), pool.url.protocol().words.pool, pool.url.authority(),
                             error.what());
            }
        }
    }
}

}  // namespace

ExitCode run_mining(const Session& session) {
    const Settings& settings = session.settings;
    log::info("{}", version_line());
    const std::vector<ChosenDevice> chosen = choose_devices(settings);
    log_algorithms(settings);
    log_proxy_from_environment(settings);
    warn_of_unfit_backups(settings, chosen);
    const std::unique_ptr<Pools> pools = make_pools(settings.pools, settings.network);
    Miner miner(make_devices(chosen), *pools, pools.get(), settings.miner);
    const auto listeners = start_monitors(
        session, [&] { return miner.stats(); }, pools.get());
    miner.run(session.stop.get_token());
    return session.stop.stop_requested() ? kExitAfterQuit : ExitCode::ok;
}

}  // namespace ccminer
