#include "net/node/protocol.h"

#include "net/node/address.h"
#include "net/node/block_template.h"
#include "net/node/getwork.h"
#include "util/error.h"
#include "util/log.h"

namespace ccminer {

std::shared_ptr<NodeJob> NodeProtocol::fetch() {
    return kind_ ? read(ask_for_work()) : detect();
}

std::shared_ptr<NodeJob> NodeProtocol::detect() {
    const PoolSettings& pool = rpc_.context().settings;
    const NetworkSettings& network = *rpc_.context().network;
    if (!network.getwork) return try_kind(Kind::block_template);
    if (!network.getblocktemplate) return try_kind(Kind::getwork);

    // A template needs an address to pay. The scrypt-jane chains need the node to sign each block.
    const bool prefers_template =
        !pool.coinbase_address.empty() && pool.algorithm.facts().function != HashFunction::scrypt_jane;
    try {
        return try_kind(prefers_template ? Kind::block_template : Kind::getwork);
    } catch (const RpcError& first_error) {
        // After any other error the reward must not quietly go to the node's wallet instead of the address.
        if (!first_error.is_unknown_method() && (prefers_template || first_error.will_pass())) throw;
        try {
            return try_kind(prefers_template ? Kind::getwork : Kind::block_template);
        } catch (const RpcError& second_error) {
            if (!second_error.is_unknown_method()) throw;
            if (!first_error.is_unknown_method()) throw first_error;
            throw PoolError("the server knows neither getblocktemplate nor getwork");
        }
    }
}

std::shared_ptr<NodeJob> NodeProtocol::try_kind(Kind kind) {
    const PoolSettings& pool = rpc_.context().settings;
    const std::string& address = pool.coinbase_address;
    kind_ = kind;
    const RpcReply reply = ask_for_work();
    obey_stratum_offer(reply.header("x-stratum"));
    const bool builds_coinbase = kind == Kind::block_template && reply.result().contains("coinbasevalue");
    if (!address.empty() && builds_coinbase) {
        payout_script_ =
            payout_script(address, pool.algorithm, ask_optional("validateaddress", json::array({address})));
    }
    auto job = read(reply);
    log::info("Mining on {} with {}", pool.url.text(),
              kind == Kind::getwork ? "getwork" : "getblocktemplate");
    if (!address.empty() && !builds_coinbase) {
        log::warning(
            "This server makes the coinbase itself, so --coinbase-addr and --coinbase-sig have no effect");
    }
    return job;
}

RpcReply NodeProtocol::ask_for_work() {
    if (kind_ == Kind::getwork) return rpc_.call("getwork", json::array(), stop_);
    return rpc_.call("getblocktemplate", template_request(), stop_);
}

std::shared_ptr<NodeJob> NodeProtocol::read(const RpcReply& reply) const {
    const PoolSettings& pool = rpc_.context().settings;
    try {
        if (kind_ == Kind::block_template) return read_template(reply.result(), pool, payout_script_);
        auto job = read_getwork(reply.result(), pool.algorithm, reply.header("x-roll-ntime"));
        job->long_poll_address = reply.header("x-long-polling");
        return job;
    } catch (const PoolError& error) {
        throw PoolError(formatted("the {} is unusable: {}",
                                  kind_ == Kind::getwork ? "work" : "block template", error.what()));
    }
}

void NodeProtocol::obey_stratum_offer(const std::string& offer) const {
    const PoolContext& context = rpc_.context();
    if (offer.empty() || !context.network->follow_stratum) return;
    try {
        const Url url = Url::parse(offer);
        if (!url.is_stratum()) return;
        if (context.may_follow(url)) throw Redirect("the server offers Stratum", url);
        log::warning("The server offers Stratum at {}; going there needs --allow-redirect", url.text());
    } catch (const UsageError& error) {
        log::warning("Ignoring X-Stratum: {}", error.what());
    }
}

json::Value NodeProtocol::tip() {
    while (!tip_methods_.empty()) {
        json::Value answer = ask_optional(tip_methods_.front(), json::array());
        if (answer.as_string() || answer.as_integer()) return answer;
        tip_methods_.erase(tip_methods_.begin());
    }
    return nullptr;
}

json::Value NodeProtocol::mining_info() {
    try {
        return rpc_.call("getmininginfo", json::array(), stop_).result();
    } catch (const PoolError&) {
        return nullptr;  // some getwork pools hang up on any other call
    }
}

json::Value NodeProtocol::ask_optional(std::string_view method, const json::Value& params) {
    try {
        return rpc_.call(method, params, stop_).result();
    } catch (const AnswerError&) {
        return nullptr;
    }
}

}  // namespace ccminer
