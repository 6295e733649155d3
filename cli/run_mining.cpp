// Mining for pools and nodes.
#include <set>

#include "cli/commands.h"
#include "cli/devices.h"
#include "cli/help.h"
#include "cli/monitors.h"
#include "miner/miner.h"
#include "net/pools.h"

namespace ccminer {
namespace {

/// The same -a value means different things to the old miners, so say what it means here.
std::string meaning_of(const PoolSettings& pool, Personality personality) {
    const AlgorithmFacts& facts = pool.algorithm.facts();
    const Pow pow = pool.algorithm.pow_for(Header());
    const std::string function =
        pow.function == HashFunction::scrypt ? formatted("N = {}", pow.n) : std::string(facts.summary);
    std::string_view hint;
    if (personality == Personality::either && facts.name == "blake")
        hint = "; cudaminer's blake is -a blakecoin";
    if (personality == Personality::either && facts.name == "keccak" && pool.difficulty_factor == 1) {
        hint = "; -f 2 gives cudaminer's 256";
    }
    return formatted("Algorithm {}: {}, difficulty factor {:g}{}", pool.algorithm.name(), function,
                     facts.difficulty_factor * pool.difficulty_factor, hint);
}

void log_algorithms(const Settings& settings) {
    std::set<std::string> said;
    for (const PoolSettings& pool : settings.pools) {
        const std::string meaning = meaning_of(pool, settings.personality);
        if (!pool.disabled && said.insert(meaning).second) log::info("{}", meaning);
    }
}

}  // namespace

ExitCode run_mining(const Session& session) {
    const Settings& settings = session.settings;
    log::info("{}", version_line());
    const std::vector<ChosenDevice> chosen = choose_devices(settings);
    log_algorithms(settings);
    const std::unique_ptr<Pools> pools = make_pools(settings.pools, settings.network);
    Miner miner(make_devices(chosen), *pools, pools.get(), settings.miner);
    const auto listeners = start_monitors(
        session, [&] { return miner.stats(); }, pools.get());
    miner.run(session.stop.get_token());
    return session.stop.stop_requested() ? kExitAfterQuit : ExitCode::ok;
}

}  // namespace ccminer
