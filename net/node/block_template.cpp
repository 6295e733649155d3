#include "net/node/block_template.h"

#include <algorithm>

#include "net/fields.h"
#include "net/header_recipe.h"
#include "net/limits.h"
#include "net/node/address.h"
#include "net/node/template_demands.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

constexpr std::size_t kMaxScriptBytes = 100;
constexpr std::size_t kSoloExtranonceBytes = 8;
constexpr std::uint64_t kMaxTimeRolls = 600;
constexpr double kUnitsPerCoin = 1e8;

void append_compact_size(Bytes& to, std::uint64_t size) {
    if (size >= 0xfd) to.push_back(size > 0xffff ? 0xfe : 0xfd);
    append_le(to, size, size > 0xffff ? 4 : size >= 0xfd ? 2 : 1);
}

void append_sized(Bytes& to, ByteView bytes) {
    append_compact_size(to, bytes.size());
    append_bytes(to, bytes);
}

/// Returns the script operation that pushes up to 255 bytes. For no bytes, it returns no operation.
Bytes script_push(ByteView data) {
    Bytes operation;
    if (data.size() >= 0x4c) operation.push_back(0x4c);
    if (!data.empty()) operation.push_back(static_cast<std::uint8_t>(data.size()));
    append_bytes(operation, data);
    return operation;
}

/// Returns the height in the form that BIP 34 requires, which is how a script would push that number.
Bytes height_push(std::uint64_t height) {
    if (height <= 16) return {static_cast<std::uint8_t>(height == 0 ? 0 : 0x50 + height)};
    Bytes digits;
    for (; height != 0; height >>= 8) digits.push_back(static_cast<std::uint8_t>(height));
    if (digits.back() >= 0x80) digits.push_back(0);
    return script_push(digits);
}

struct Transactions {
    Bytes data;  ///< all of them, in order
    std::vector<Hash256> ids;
    std::vector<Hash256> witness_ids;
};

Transactions read_transactions(const json::Value& list, TransactionHash transaction_hash) {
    if (!list.is_array()) throw PoolError("transactions is not a list");
    if (list.size() > limits::kTemplateTransactions) {
        throw PoolError(formatted("it has over {} transactions", limits::kTemplateTransactions));
    }
    Transactions result;
    for (const json::Value& item : list.items()) {
        const Bytes data = read_hex(item["data"], "a transaction's data");
        append_bytes(result.data, data);
        const bool knows_segwit = item.contains("txid");
        result.ids.push_back(knows_segwit ? read_reversed_hash(item["txid"], "a txid")
                                          : transaction_hash(data));
        const bool has_witness_id = knows_segwit && item.contains("hash");
        result.witness_ids.push_back(has_witness_id ? read_reversed_hash(item["hash"], "a hash")
                                                    : result.ids.back());
    }
    return result;
}

/// Returns the script of BIP 141's witness commitment, or no bytes if the block needs none.
Bytes witness_commitment(const json::Value& result, const Transactions& transactions) {
    const json::Value given = result["default_witness_commitment"];
    if (!given.is_null()) return read_hex(given, "default_witness_commitment");
    if (transactions.ids == transactions.witness_ids) return {};
    Bytes committed;
    append_bytes(committed, merkle_root({}, merkle_branches(transactions.witness_ids)));
    committed.resize(64);
    Bytes script{0x6a, 0x24, 0xaa, 0x21, 0xa9, 0xed};
    append_bytes(script, sha256d(committed));
    return script;
}

/// Returns the part of the input script after the extranonce: the node's coinbaseaux, then --coinbase-sig.
Bytes script_ending(const json::Value& result, std::string_view signature) {
    Bytes data;
    for (const auto& [name, value] : result["coinbaseaux"].members()) {
        append_bytes(data, read_hex(value, "coinbaseaux"));
    }
    append_bytes(data, Bytes(signature.begin(), signature.end()));
    return script_push(data);
}

void write_coinbase_input(HeaderRecipe& recipe, const Chain& chain, std::uint64_t height, ByteView ending) {
    Bytes opening = height_push(height);
    opening.push_back(kSoloExtranonceBytes);
    const std::size_t script_size = opening.size() + kSoloExtranonceBytes + ending.size();
    if (script_size > kMaxScriptBytes) {
        throw PoolError(formatted("coinbaseaux and --coinbase-sig together are {} bytes too long",
                                  script_size - kMaxScriptBytes));
    }
    Bytes& before = recipe.before_extranonce;
    append_le(before, 1, 4);  // version
    // The transaction's time must not be after the block's. Both stay fixed, since only the extranonce
    // changes.
    if (chain.transactions_have_time) append_le(before, recipe.time, 4);
    append_le(before, 1, 1);   // one input,
    append_le(before, 0, 32);  // which spends nothing
    append_le(before, UINT32_MAX, 4);
    append_compact_size(before, script_size);
    append_bytes(before, opening);
    recipe.extranonce_size = kSoloExtranonceBytes;
    append_bytes(recipe.after_extranonce, ending);
    append_le(recipe.after_extranonce, UINT32_MAX, 4);  // sequence
}

/// The coinbase is written without a witness. The node's submitblock adds the all-zero witness that the
/// commitment assumes.
void write_coinbase_outputs(Bytes& to, std::uint64_t value, ByteView payout, ByteView commitment) {
    append_compact_size(to, commitment.empty() ? 1 : 2);
    append_le(to, value, 8);
    append_sized(to, payout);
    if (!commitment.empty()) {
        append_le(to, 0, 8);
        append_sized(to, commitment);
    }
    append_le(to, 0, 4);  // lock time
}

/// Returns the coinbase with the all-zero witness, in the format of BIP 144. A node does not add it to a
/// proposal.
Bytes with_zero_witness(ByteView coinbase, std::size_t inputs_at) {
    constexpr std::size_t kLockTimeBytes = 4;
    Bytes result;
    append_bytes(result, coinbase.first(inputs_at));
    append_bytes(result, Bytes{0, 1});  // marker and flag
    append_bytes(result, coinbase.first(coinbase.size() - kLockTimeBytes).subspan(inputs_at));
    append_compact_size(result, 1);
    append_sized(result, Hash256{});
    append_bytes(result, coinbase.last(kLockTimeBytes));
    return result;
}

struct TemplateJob final : NodeJob {
    [[nodiscard]] Work work(std::uint64_t number) const override {
        // A coinbase that the server made has no room for an extranonce, so the time is rolled instead.
        if (recipe.extranonce_size == 0)
            return {with_later_time(first_header, static_cast<std::uint32_t>(number)), {}};
        Bytes extranonce = recipe.extranonce(counter->first_extranonce() + number);
        return {recipe.header(extranonce), std::move(extranonce)};
    }

    [[nodiscard]] Submission submission(const Work& solved) const override {
        return {"submitblock", block_hex(solved.header, recipe.coinbase(solved.extranonce2)), work_id};
    }

    [[nodiscard]] std::string proposal() const override {
        if (!takes_proposals) return "";
        const Bytes coinbase = recipe.coinbase(recipe.extranonce(0));
        return block_hex(first_header,
                         commits_to_witnesses ? with_zero_witness(coinbase, inputs_at) : coinbase);
    }

    [[nodiscard]] std::string block_hex(const Header& header, ByteView coinbase) const {
        Bytes block;
        append_bytes(block, header.bytes());
        append_compact_size(block, transaction_count);
        append_bytes(block, coinbase);
        append_bytes(block, after_coinbase);
        return to_hex(block);
    }

    HeaderRecipe recipe;
    std::size_t transaction_count = 0;
    Bytes after_coinbase;
    std::string work_id;
    bool takes_proposals = false;
    bool commits_to_witnesses = false;
    std::size_t inputs_at = 0;  ///< the offset of the inputs in the coinbase
};

/// Reads a number that the template may leave out.
std::uint64_t read_count_or(const json::Value& result, std::string_view name, std::uint64_t otherwise) {
    return result[name].is_null() ? otherwise : read_count(result[name], name, UINT32_MAX);
}

void read_header_fields(const json::Value& result, const Algorithm& algorithm, HeaderRecipe& recipe) {
    recipe.version = static_cast<std::uint32_t>(read_count(result["version"], "version", UINT32_MAX) |
                                                read_count_or(result, "vbrequired", 0));
    recipe.layout = assembled_header_layout(algorithm, recipe.version);
    recipe.parent = read_reversed_hash(result["previousblockhash"], "previousblockhash");
    recipe.time =
        std::max(read_count(result["curtime"], "curtime", UINT32_MAX), read_count_or(result, "mintime", 0));
    recipe.bits = static_cast<std::uint32_t>(read_hex_number(result["bits"], "bits", 4));
    recipe.coinbase_hash = algorithm.facts().coinbase_hash;
}

Target template_target(const json::Value& result, std::uint32_t bits) {
    const json::Value given = result["target"];
    return read_target(
        given.is_null() ? json::Value(Target::from_bits(bits).value_or(Target{}).hex()) : given,
        "its target");
}

std::string json_text(const json::Value& value) {
    return value.is_null() ? "" : value.dump();
}

/// Returns how many different timestamps the template allows, a second apart and starting at `time`.
std::uint32_t allowed_times(const json::Value& result, std::uint64_t time) {
    const bool may_roll = std::ranges::any_of(result["mutable"].items(), [](const json::Value& mutation) {
        return mutation == "time" || mutation == "time/increment";
    });
    const std::uint64_t last =
        std::clamp(read_count_or(result, "maxtime", UINT32_MAX), time, time + kMaxTimeRolls - 1);
    return may_roll ? static_cast<std::uint32_t>(last - time + 1) : 1;
}

void build_coinbase(TemplateJob& job, const json::Value& result, const PoolSettings& pool,
                    ByteView payout_script, ByteView commitment) {
    if (result.contains("coinbasetxn") && !result.contains("coinbasevalue"))
        throw address_not_payable("this server makes the coinbase itself");
    const std::uint64_t value = read_count(result["coinbasevalue"], "coinbasevalue", INT64_MAX);
    if (payout_script.empty())
        throw UsageError("solo mining needs --coinbase-addr, the address for the reward");
    check_coinbase_demands(result, payout_script);
    const Chain& chain = pool.algorithm.chain();
    write_coinbase_input(job.recipe, chain, job.height, script_ending(result, pool.coinbase_signature));
    write_coinbase_outputs(job.recipe.after_extranonce, value, payout_script, commitment);
    job.capacity = job.recipe.extranonce_count();
    job.takes_proposals = std::ranges::count(result["capabilities"].items(), json::Value("proposal")) > 0;
    // A node offers the commitment before segwit is in force, and refuses a witness until then.
    job.commits_to_witnesses =
        !commitment.empty() && (!result.contains("rules") || has_rule(result, "segwit"));
    job.inputs_at = chain.transactions_have_time ? 8 : 4;
}

/// A node gives no template to a client that does not name these rules.
json::Value supported_rules() {
    return json::array({"mweb", "segwit"});
}

}  // namespace

json::Value template_request(const json::Value& long_poll_id) {
    json::Value request =
        json::object({{"capabilities", json::array({"coinbasetxn", "coinbasevalue", "longpoll", "workid"})},
                      {"rules", supported_rules()}});
    if (!long_poll_id.is_null()) request.set("longpollid", long_poll_id);
    return json::array({request});
}

json::Value proposal_request(const std::string& block_hex) {
    return json::array(
        {json::object({{"mode", "proposal"}, {"data", block_hex}, {"rules", supported_rules()}})});
}

std::shared_ptr<NodeJob> read_template(const json::Value& result, const PoolSettings& pool,
                                       ByteView payout_script) {
    check_block_demands(result);
    auto job = std::make_shared<TemplateJob>();
    HeaderRecipe& recipe = job->recipe;
    read_header_fields(result, pool.algorithm, recipe);
    job->height = read_count(result["height"], "height", INT32_MAX);
    job->target = template_target(result, recipe.bits);
    Transactions transactions = read_transactions(result["transactions"], recipe.coinbase_hash);

    if (result.contains("coinbasetxn") && payout_script.empty()) {
        recipe.before_extranonce = read_hex(result["coinbasetxn"]["data"], "coinbasetxn");
        job->capacity =
            time_roll_count(pool.algorithm, recipe.header({}), allowed_times(result, recipe.time));
    } else {
        build_coinbase(*job, result, pool, payout_script, witness_commitment(result, transactions));
    }
    if (const auto value = loose_number(result["coinbasevalue"])) job->reward = *value / kUnitsPerCoin;

    job->transaction_count = 1 + transactions.ids.size();
    recipe.branches = merkle_branches(std::move(transactions.ids));
    job->after_coinbase = std::move(transactions.data);
    if (!result["mweb"].is_null()) {
        job->after_coinbase.push_back(1);  // This byte says that the optional MWEB part is present.
        append_bytes(job->after_coinbase, read_hex(result["mweb"], "mweb"));
    }
    if (pool.algorithm.chain().blocks_have_signature) append_sized(job->after_coinbase, {});
    job->first_header = recipe.header(recipe.extranonce(0));
    job->extranonce2_size = recipe.extranonce_size;
    job->is_template = true;
    if (const std::uint64_t expires = read_count_or(result, "expires", 0); expires > 0)
        job->lifetime = std::min(job->lifetime, Seconds(expires));
    job->work_id = json_text(result["workid"]);
    job->long_poll_id = json_text(result["longpollid"]);
    job->long_poll_address = result["longpolluri"].as_string().value_or("");
    job->wants_stale_shares = result["submitold"] == true;
    return job;
}

}  // namespace ccminer
