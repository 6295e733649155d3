// The command genesis.
#include "cli/output/text_table.h"
#include "cli/search/running.h"
#include "cli/search/subcommands.h"
#include "sha256/reference.h"

namespace ccminer {
namespace {

GenesisInputs checked_genesis_inputs(const SearchSettings& settings) {
    GenesisInputs inputs = settings.genesis;
    if (inputs.text.empty()) throw UsageError("the coinbase needs a message; give --text TEXT");
    if (inputs.public_key.empty()) throw UsageError("the reward needs a public key; give --pubkey HEX");
    if (inputs.bits == 0) throw UsageError("the block needs a target; give --bits HEX, such as 1e0ffff0");
    if (!settings.genesis_time_given) inputs.time = static_cast<std::uint32_t>(unix_now());

    if (inputs.text.size() > GenesisInputs::kMaxStandardText) {
        log::warning("The text has {} bytes; a node with Bitcoin's rules refuses more than {}",
                     inputs.text.size(), GenesisInputs::kMaxStandardText);
    }
    constexpr std::uint64_t kSmallestUsualCoin = 1'000'000;
    if (inputs.reward > 0 && inputs.reward < kSmallestUsualCoin) {
        log::warning("--reward counts the smallest unit; {0} coins of eight decimals are {0}00000000",
                     inputs.reward);
    }
    return inputs;
}

/// A node shows a hash as a number, which is its bytes backwards.
std::string node_hex(const Hash256& digest) {
    return Target::from_digest(digest).hex();
}

json::Value genesis_json(const Algorithm& algorithm, const GenesisInputs& inputs,
                         const SearchResult& result) {
    const Header header = result.message.header();
    return json::object({{"algo", algorithm.name()},
                         {"version", header.version()},
                         {"time", header.time()},
                         {"bits", formatted("{:08x}", header.bits())},
                         {"nonce", header.nonce()},
                         {"reward", inputs.reward},
                         {"merkle_root", node_hex(header.fields().merkle_root)},
                         {"pow_hash", node_hex(result.digest)},
                         {"sha256d_hash", node_hex(sha256d(header.bytes()))},
                         {"header", to_hex(header.bytes())},
                         {"coinbase", to_hex(genesis_coinbase(inputs))}});
}

std::string genesis_table(const json::Value& block) {
    std::vector<TextRow> rows;
    for (const auto& [key, value] : block.members()) {
        rows.push_back({key, value.as_string() ? std::string(*value.as_string()) : value.dump()});
    }
    return table_text(rows);
}

}  // namespace

ExitCode run_genesis(const Session& session) {
    const Settings& settings = session.settings;
    const GenesisInputs inputs = checked_genesis_inputs(settings.search);
    const Header header = genesis_header(settings.algorithm, inputs);
    SearchRequest request{settings.algorithm.pow_for(header), genesis_space(settings.algorithm, header),
                          Goal{Target::from_bits(inputs.bits).value()}};
    request.on_fault = OnFault::recover;
    log::info("Merkle root {}", node_hex(header.fields().merkle_root));

    const SearchProgress end = run_search(session, request, [&](const SearchUpdate& update) {
        for (const SearchResult& result : update.results) {
            const json::Value block = genesis_json(settings.algorithm, inputs, result);
            session.output.print(settings.json ? block.dump() + '\n' : genesis_table(block));
        }
        if (update.is_last && update.progress.found == 0) {
            const std::uint64_t next = inputs.nonce + update.progress.searched;
            log::notice("To continue: --time {} --nonce {}", inputs.time + next / kNonceCount,
                        next % kNonceCount);
        }
    });
    return outcome_of(session, request, end);
}

}  // namespace ccminer
