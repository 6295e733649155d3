// The command genesis.
#include "cli/output/text_table.h"
#include "cli/search/printing.h"
#include "cli/search/running.h"
#include "cli/search/subcommands.h"
#include "sha256/reference.h"

namespace ccminer {
namespace {

void check_coinbase_parts(const GenesisInputs& inputs) {
    if (inputs.text.empty())
        throw UsageError("the coinbase needs a message; give --text TEXT, or all of it with --coinbase HEX");
    if (inputs.public_key.empty()) throw UsageError("the reward needs a public key; give --pubkey HEX");
    constexpr std::uint64_t kSmallestUsualCoin = 1'000'000;
    if (inputs.reward > 0 && inputs.reward < kSmallestUsualCoin) {
        log::warning("--reward counts the smallest unit; {0} coins of eight decimals are {0}00000000",
                     inputs.reward);
    }
}

GenesisInputs checked_genesis_inputs(const SearchSettings& settings) {
    GenesisInputs inputs = settings.genesis;
    if (inputs.coinbase.empty()) {
        check_coinbase_parts(inputs);
    } else if (!inputs.text.empty() || !inputs.public_key.empty() || settings.genesis_reward_given) {
        throw UsageError("--coinbase is the whole transaction; leave out --text, --pubkey and --reward");
    }
    if (inputs.bits == 0) throw UsageError("the block needs a target; give --bits HEX, such as 1e0ffff0");
    if (!settings.genesis_time_given) inputs.time = static_cast<std::uint32_t>(unix_now());
    return inputs;
}

/// A node shows a hash as a number, which is its bytes backwards.
std::string node_hex(const Hash256& digest) {
    return Target::from_digest(digest).hex();
}

json::Value genesis_json(const Algorithm& algorithm, const GenesisInputs& inputs,
                         const SearchResult& result) {
    const Header header = result.message.header();
    const Bytes coinbase = genesis_coinbase(algorithm, inputs);
    return json::object({{"algo", algorithm.name()},
                         {"version", header.version()},
                         {"time", header.time()},
                         {"bits", formatted("{:08x}", header.bits())},
                         {"nonce", header.nonce()},
                         {"reward", coinbase_reward(coinbase)},
                         {"merkle_root", node_hex(header.fields().merkle_root)},
                         {"pow_hash", node_hex(result.digest)},
                         {"sha256d_hash", node_hex(sha256d(header.bytes()))},
                         {"header", to_hex(header.bytes())},
                         {"coinbase", to_hex(coinbase)}});
}

std::string genesis_table(const json::Value& block) {
    std::vector<TextRow> rows;
    for (const auto& [key, value] : block.members()) {
        rows.push_back({key, value.as_string() ? std::string(*value.as_string()) : value.dump()});
    }
    return table_text(rows);
}

SearchRequest genesis_request(const Settings& settings, const GenesisInputs& inputs) {
    const Header header = genesis_header(settings.algorithm, inputs);
    log::info("Merkle root {}", node_hex(header.fields().merkle_root));
    SearchRequest request{settings.algorithm.pow_for(header), genesis_space(settings.algorithm, inputs),
                          Goal{Target::from_bits(inputs.bits).value()}};
    request.on_fault = OnFault::recover;
    return request;
}

}  // namespace

ExitCode run_genesis(const Session& session) {
    const Settings& settings = session.settings;
    GenesisInputs inputs = checked_genesis_inputs(settings.search);
    const auto print = [&](const SearchUpdate& update) {
        for (const SearchResult& result : update.results) {
            const json::Value block = genesis_json(settings.algorithm, inputs, result);
            print_results(session, settings.json ? block.dump() + '\n' : genesis_table(block));
        }
        if (update.is_last && update.progress.found == 0) {
            const std::uint64_t next = inputs.nonce + update.progress.searched;
            log::notice("To continue: --time {} --nonce {}", inputs.time + next / kNonceCount,
                        next % kNonceCount);
        }
    };

    // A coinbase that holds the time must be built anew for each second.
    const Instant start = steady_now();
    for (std::optional<Seconds> time_left = settings.miner.time_limit;; ++inputs.time, inputs.nonce = 0) {
        SearchRequest request = genesis_request(settings, inputs);
        request.time_limit = time_left;
        const SearchProgress end =
            run_search(session, request, {formatted("bits {:08x}", inputs.bits)}, print);
        const bool has_run_out = end.found == 0 && end.searched == request.space.size();
        if (!has_run_out || !coinbase_follows_time(settings.algorithm, inputs) || inputs.time == UINT32_MAX)
            return outcome_of(session, request, end);
        if (time_left) time_left = *settings.miner.time_limit - (steady_now() - start);
    }
}

}  // namespace ccminer
