#include "cli/options/draft.h"

#include <utility>

#include "core/version.h"
#include "util/error.h"
#include "util/text.h"

namespace ccminer {
namespace {

using namespace std::chrono_literals;

void require_command(const Draft& draft, bool given, std::string_view option, Command command,
                     std::string_view command_name) {
    if (given && draft.command != command) {
        throw UsageError(formatted("{} belongs to {}; add that, or leave it out", option, command_name));
    }
}

void check_command(Draft& draft) {
    require_command(draft, draft.nonces.has_value(), "--nonces", Command::scan, "--scan HEADER");
    require_command(draft, draft.target.has_value(), "--target", Command::scan, "--scan HEADER");
    require_command(draft, draft.first_only, "--first", Command::scan, "--scan HEADER");
    require_command(draft, draft.exhaustive, "--exhaustive", Command::autotune, "--autotune");
    require_command(draft, draft.capability.has_value(), "--compute-capability", Command::list_kernels,
                    "--list-kernels");
    if (draft.command != Command::mine || draft.dry_run) return;
    if (!draft.pool_drafts.front().url) {
        throw UsageError(
            "no pool was given, and there is no default one\n"
            "  to mine:      ccminer -a scrypt -o stratum+tcp://HOST:PORT -u USER -p PASSWORD\n"
            "  to measure:   ccminer --benchmark\n"
            "  all options:  ccminer --help");
    }
    if (draft.json) draft.note(log::Level::notice, "--json has no effect on mining; --http serves JSON");
}

void settle_algorithm(Draft& draft) {
    const bool benchmark = draft.command == Command::benchmark;
    const bool self_test = draft.command == Command::self_test;
    if (draft.every_algorithm && !benchmark && !self_test) {
        throw UsageError("-a all is for --benchmark and --self-test; name one algorithm, such as -a scrypt");
    }
    if (draft.algorithm_given) return;
    draft.every_algorithm =
        self_test || (benchmark && !draft.json && draft.personality != Personality::cudaminer);
}

/// The timings that the old miners take when none is given.
void settle_network(Draft& draft) {
    NetworkSettings& network = draft.network;
    if (draft.personality == Personality::cudaminer) {
        network.retry_pause = 15s;
        network.timeout = 270s;
        draft.scan_time = draft.scan_time.value_or(5s);
    } else if (draft.pool_drafts.size() > 1) {
        network.retry_pause = 5s;
        network.timeout = 60s;
    }
    network.retry_pause = draft.retry_pause.value_or(network.retry_pause);
    network.timeout = draft.timeout.value_or(network.timeout);
    if (draft.personality == Personality::ccminer && draft.pool_drafts.size() > 1) network.loop_pools = true;
    if (network.user_agent == NetworkSettings().user_agent) network.user_agent += formatted("/{}", kVersion);
}

PoolSettings settle_pool(const Draft& draft, const PoolDraft& given, const PoolSettings& previous) {
    PoolSettings pool = given.rest;
    pool.url = given.url.value_or(Url());
    pool.user = given.user.value_or(previous.user);
    pool.password = given.password.value_or(previous.password);
    pool.coinbase_address = given.coinbase_address.value_or(previous.coinbase_address);
    pool.coinbase_signature = draft.coinbase_signature;
    pool.algorithm = given.algorithm.value_or(draft.algorithm);
    pool.scan_time = given.scan_time.value_or(draft.scan_time.value_or(pool.scan_time));
    pool.difficulty_factor = draft.difficulty_factor;
    // cudaminer scales keccak's difficulty by 256, the algorithm table by ccminer's 128.
    if (draft.personality == Personality::cudaminer && pool.algorithm.facts().name == "keccak") {
        pool.difficulty_factor *= 2;
    }
    return pool;
}

void settle_pools(Draft& draft) {
    // cpuminer has one --coinbase-addr for the whole command line, wherever it stands.
    PoolSettings previous;
    previous.coinbase_address = draft.pool().coinbase_address.value_or("");
    for (const PoolDraft& given : draft.pool_drafts) {
        if (!given.url) continue;
        previous = settle_pool(draft, given, previous);
        draft.pools.push_back(previous);
    }
}

std::optional<PauseLevels> settle_levels(Draft& draft, Draft::Levels levels, std::string_view ending) {
    if (levels.pause == 0) {
        if (levels.resume != 0) {
            draft.note(log::Level::warning,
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

void note_idle_limits(Draft& draft) {
    const bool mines = draft.command == Command::mine;
    if (draft.miner.time_limit && !mines && draft.command != Command::benchmark) {
        draft.note(log::Level::notice, "--time-limit has no effect on this command");
    }
    const auto is_stratum = [](const PoolSettings& pool) { return pool.url.is_stratum(); };
    if (mines && draft.miner.network_rate && std::ranges::all_of(draft.pools, is_stratum)) {
        draft.note(log::Level::notice, "--max-rate has no effect: Stratum does not tell the network's rate");
    }
}

void settle_output(Draft& draft) {
    const bool cudaminer = draft.personality == Personality::cudaminer;
    const bool old_command = draft.command == Command::mine || draft.command == Command::benchmark;
    const bool prints_json = draft.json && draft.command != Command::mine;
    draft.log.to_stderr = cudaminer || !old_command || prints_json || draft.dry_run;
    draft.miner.rig.report.cudaminer_lines = cudaminer;
    if (cudaminer) draft.log.color = false;
    if (cudaminer && !draft.api.address_given) draft.api_enabled = false;
}

}  // namespace

void Draft::apply(const Option& option, std::string_view value, std::string_view place) {
    if (option.apply == nullptr) {
        note(log::Level::notice, formatted("{} has no effect. {}", place, option.help));
    } else {
        option.apply(*this, value);
    }
}

void Draft::choose(Command chosen) {
    if (prints_fixed_text(command)) return;
    if (command != Command::mine && command != chosen && !prints_fixed_text(chosen)) {
        throw UsageError("another command was given already; run one at a time");
    }
    command = chosen;
}

Algorithm Draft::algorithm_named(std::string_view name) const {
    const bool eight_rounds = personality == Personality::cudaminer && to_lower(name) == "blake";
    return Algorithm::parse(eight_rounds ? "blakecoin" : name);
}

void Draft::add_pool(Url url) {
    if (pool().url) pool_drafts.emplace_back();
    if (url.user) pool().user = std::exchange(url.user, std::nullopt);
    if (url.password) pool().password = std::exchange(url.password, std::nullopt);
    pool().url = std::move(url);
}

Settings Draft::finish() {
    if (!prints_fixed_text(command)) {
        check_command(*this);
        settle_algorithm(*this);
        settle_network(*this);
        settle_pools(*this);
        miner.rig.temperature = settle_levels(*this, temperature, "temp");
        miner.network_difficulty = settle_levels(*this, network_difficulty, "diff");
        miner.network_rate = settle_levels(*this, network_rate, "rate");
        note_idle_limits(*this);
        api.check();
    }
    settle_output(*this);
    return static_cast<const Settings&>(*this);
}

}  // namespace ccminer
