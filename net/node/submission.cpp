#include "net/node/submission.h"

#include "net/failover/rejects.h"
#include "net/fields.h"
#include "net/header_recipe.h"

namespace ccminer {

Verdict Submission::send(RpcClient& rpc, const std::stop_token& stop) const {
    json::Value params = json::array({hex});
    if (!work_id.empty()) params.push(json::object({{"workid", json::parse(work_id)}}));
    const Instant start = steady_now();
    const RpcReply reply = rpc.call(method, params, stop);
    const json::Value result = reply.result();

    Verdict verdict;
    if (result != true && !(is_whole_block() && result.is_null())) {
        std::string reason;
        for (const json::Value& given :
             {result, reply.body["reject-reason"], json::Value(reply.header("x-reject-reason"))}) {
            if (reason.empty()) reason = given.as_string().value_or("");
        }
        verdict = refusal_for(rpc.context().sanitized(reason));
    }
    verdict.round_trip = std::chrono::duration_cast<std::chrono::milliseconds>(steady_now() - start);
    return verdict;
}

Header Submission::header_start() const {
    Bytes bytes = from_hex(hex.substr(0, 2 * kBitcoinLayout.size())).value_or(Bytes());
    bytes.resize(kBitcoinLayout.size());
    if (!is_whole_block()) swap_words(bytes);
    return Header(bytes);
}

Verdict refusal_for(std::string reason) {
    return {means_stale(reason) ? Verdict::Outcome::stale : Verdict::Outcome::rejected, std::move(reason)};
}

BlockStatus ask_block_status(const Submission& block, const Hash256& digest, RpcClient& rpc,
                             const std::stop_token& stop) {
    const Header header = block.header_start();
    // The tip is read first, so that a block which arrives meanwhile is not taken for a rival.
    const json::Value tip = rpc.ask("getbestblockhash", json::array(), stop);
    // A block's hash is its proof-of-work digest on some chains, and the double SHA-256 of its header on the
    // others.
    for (const Hash256& hash : {digest, sha256d(header.bytes())}) {
        if (tip == reversed_hex(hash)) return BlockStatus::in_chain;
        const json::Value known = rpc.ask("getblock", json::array({reversed_hex(hash)}), stop);
        if (const auto depth = known["confirmations"].as_integer())
            return *depth > 0 ? BlockStatus::in_chain : BlockStatus::side_chain;
    }
    if (!tip.as_string()) return BlockStatus::unknown;
    return tip == reversed_hex(header.fields().parent) ? BlockStatus::missing : BlockStatus::superseded;
}

std::optional<bool> has_parent_of(const Submission& block, RpcClient& rpc, const std::stop_token& stop) {
    const std::string parent = reversed_hex(block.header_start().fields().parent);
    if (rpc.ask("getbestblockhash", json::array(), stop) == parent) return true;
    try {
        return rpc.call("getblock", json::array({parent}), stop).result().is_object();
    } catch (const AnswerError& error) {
        if (error.is_temporary()) throw;
        return error.code == AnswerError::kNotFound ? std::optional(false) : std::nullopt;
    }
}

}  // namespace ccminer
