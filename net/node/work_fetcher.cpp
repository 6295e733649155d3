#include "net/node/work_fetcher.h"

#include "net/node/address.h"
#include "net/node/block_template.h"
#include "net/node/getwork.h"
#include "net/node/template_demands.h"
#include "net/pool_client.h"
#include "util/error.h"
#include "util/log.h"

namespace ccminer {

std::shared_ptr<NodeJob> WorkFetcher::fetch() {
    return kind_ ? read(ask_for_work()) : detect();
}

std::shared_ptr<NodeJob> WorkFetcher::detect() {
    const PoolSettings& pool = rpc_.context().settings;
    const NetworkSettings& network = *rpc_.context().network;
    const Chain& chain = pool.algorithm.chain();
    if (!network.getwork || !chain.has_usable_getwork) return try_kind(Kind::block_template);
    if (!network.getblocktemplate || chain.node_signs_blocks) return try_kind(Kind::getwork);

    const bool has_address = !pool.coinbase_address.empty();
    try {
        return try_kind(has_address ? Kind::block_template : Kind::getwork);
    } catch (const AnswerError& first_error) {
        if (has_address && first_error.is_unknown_method())
            throw address_not_payable("this server has no getblocktemplate");
        if (has_address || !first_error.code || first_error.is_temporary()) throw;
        try {
            return try_kind(Kind::block_template);
        } catch (const AnswerError& second_error) {
            if (!second_error.is_unknown_method()) throw;
            if (!first_error.is_unknown_method()) throw first_error;
            throw PoolError("the server knows neither getblocktemplate nor getwork");
        }
    }
}

std::shared_ptr<NodeJob> WorkFetcher::try_kind(Kind kind) {
    const PoolSettings& pool = rpc_.context().settings;
    const std::string& address = pool.coinbase_address;
    kind_ = kind;
    const RpcReply reply = ask_for_work();
    obey_stratum_offer(reply.header("x-stratum"));
    if (!address.empty()) {
        const json::Value validation = rpc_.ask("validateaddress", json::array({address}), stop_);
        const bool is_litecoin = has_rule(reply.result(), "mweb") || reply.result().contains("mweb");
        payout_script_ = payout_script(address, pool.algorithm, validation, is_litecoin);
    }
    auto job = read(reply);
    is_pool_ = !job->is_solo();
    return job;
}

RpcReply WorkFetcher::ask_for_work() {
    if (kind_ == Kind::getwork) return rpc_.call("getwork", json::array(), stop_);
    return rpc_.call("getblocktemplate", template_request(), stop_);
}

std::shared_ptr<NodeJob> WorkFetcher::read(const RpcReply& reply) const {
    const PoolContext& context = rpc_.context();
    const bool is_getwork = kind_ == Kind::getwork;
    try {
        auto job = is_getwork ? read_getwork(reply.result(), context.settings.algorithm,
                                             reply.header("x-roll-ntime"))
                              : read_template(reply.result(), context.settings, payout_script_);
        if (is_getwork) job->long_poll_address = reply.header("x-long-polling");
        context.fill_in_job(*job, job->first_header);
        job->difficulty = job->target.difficulty();
        job->origin = context;
        return job;
    } catch (const PoolError& error) {
        throw PoolError(formatted("the {} is unusable: {}", is_getwork ? "work" : "block template",
                                  context.sanitized(error.what())));
    }
}

void WorkFetcher::obey_stratum_offer(const std::string& offer) const {
    const PoolContext& context = rpc_.context();
    if (offer.empty() || !context.network->follow_stratum || !context.follows_stratum_offers) return;
    // A Stratum pool would not pay the address, and must not get the login of a node.
    if (!context.settings.coinbase_address.empty() || !context.settings.cookie_file.empty()) return;
    try {
        const Url url = Url::parse(offer);
        if (url.protocol().is_solo) return;
        if (context.may_follow(url)) throw Redirect("the server offers Stratum", url);
        log::warning("The server offers Stratum at {}; going there needs --allow-redirect",
                     context.sanitized(url.text()));
    } catch (const UsageError& error) {
        log::warning("Ignoring X-Stratum: {}", context.sanitized(error.what()));
    }
}

json::Value WorkFetcher::tip() {
    while (!tip_methods_.empty()) {
        json::Value answer = ask_for_tip(tip_methods_.front());
        if (answer.as_string() || answer.as_integer()) return answer;
        tip_methods_.erase(tip_methods_.begin());
    }
    return nullptr;
}

json::Value WorkFetcher::ask_for_tip(std::string_view method) {
    // One dropped call is no reason to end the connection and fetch again.
    for (bool is_first_try = true;; is_first_try = false) {
        try {
            return rpc_.ask(method, json::array(), stop_);
        } catch (const TransferError& error) {
            if (is_first_try && !error.is_timeout) continue;
            if (is_pool_ && error.was_sent) return nullptr;  // Some getwork pools hang up on any other call.
            throw;
        }
    }
}

}  // namespace ccminer
