#include "net/node/client.h"

#include <algorithm>
#include <random>
#include <utility>

#include "net/fields.h"
#include "net/node/address.h"
#include "net/node/block_template.h"
#include "net/node/preflight.h"
#include "net/node/work_fetcher.h"
#include "util/log.h"

namespace ccminer {
namespace {

constexpr Seconds kTipInterval{1};

/// Rigs that mine to one address get the same templates, and must still search different coinbases.
std::uint64_t random_extranonce() {
    return std::uint64_t{std::random_device()()} << 32;
}

void check_protocol_choice(const PoolSettings& pool, const NetworkSettings& network) {
    const Chain& chain = pool.algorithm.chain();
    if (!network.getblocktemplate && !network.getwork) {
        throw UsageError(formatted("--no-gbt and --no-getwork leave no way to mine {}", pool.url.text()));
    }
    if (!network.getwork && chain.node_signs_blocks) {
        throw UsageError(
            formatted("a node for {} signs its blocks, and one made with getblocktemplate would crash it; "
                      "leave out --no-getwork",
                      pool.algorithm.name()));
    }
    if (!network.getblocktemplate && !chain.has_usable_getwork)
        throw UsageError(
            formatted("the getwork of {}'s node is missing or unsafe; leave out --no-gbt", chain.name));
    if (pool.coinbase_address.empty()) return;
    if (chain.node_signs_blocks)
        throw address_not_payable(
            formatted("a node for {} makes and signs its blocks itself", pool.algorithm.name()));
    if (!network.getblocktemplate)
        throw address_not_payable("with --no-gbt the server makes the coinbase itself");
}

void check_node_settings(const PoolSettings& pool, const NetworkSettings& network) {
    check_protocol_choice(pool, network);
    if (pool.coinbase_signature.size() > kMaxSignatureBytes) {
        throw UsageError(formatted("--coinbase-sig has {} bytes, but only {} fit in a coinbase",
                                   pool.coinbase_signature.size(), kMaxSignatureBytes));
    }
    const std::string& cookie = pool.cookie_file;
    const bool is_login = cookie.find(':') != std::string::npos && cookie.find('/') == std::string::npos &&
                          access(cookie.c_str(), F_OK) != 0;
    if (is_login) throw UsageError("--cookie-file takes the path of the node's .cookie, not what is in it");
    if (!pool.coinbase_address.empty()) check_address(pool.coinbase_address, pool.algorithm);
}

/// `tip` is a block's hash or a count of blocks.
bool builds_on(const NodeJob& job, const json::Value& tip) {
    return tip == reversed_hex(job.parent) || (job.height > 0 && tip == job.height - 1);
}

}  // namespace

const Protocol kNodeProtocol{
    .words = {.work = "work", .kind = "node", .server = "Node", .pool = "node"},
    .is_solo = true,
    .check_settings = check_node_settings,
    .make_client = [](EventQueue& events) -> std::unique_ptr<PoolClient> {
        return std::make_unique<NodeClient>(events);
    },
};

/// The state of one connection.
struct NodeClient::Watch {
    Watch(const PoolContext& pool, const std::stop_token& token)
        : context(pool),
          chain(pool.settings.algorithm.chain()),
          stop(token),
          rpc(pool),
          fetcher(rpc, token),
          facts(rpc, token),
          preflight(rpc, facts, token) {}

    const PoolContext& context;
    const Chain& chain;
    std::stop_token stop;
    RpcClient rpc;
    WorkFetcher fetcher;
    NodeFacts facts;
    Preflight preflight;
    LongPoll* long_poll = nullptr;
    std::shared_ptr<const NodeJob> job;
    Instant fetched;
    json::Value tip;
};

NodeClient::NodeClient(EventQueue& events)
    : events_(events),
      counters_(random_extranonce()),
      submitter_(events, node_lock_, [this](const Verdict& verdict) {
          // A rejection on an unchanged tip may mean that the node has forgotten the work.
          wake(verdict.outcome == Verdict::Outcome::rejected ? Wish::work : Wish::look_at_tip);
      }) {}

void NodeClient::offer(const PoolContext& context, const std::shared_ptr<SavedBlock>& block) {
    submitter_.offer(context, block);
}

void NodeClient::finish() {
    long_poll_.reset();
    submitter_.finish();
}

void NodeClient::serve(const PoolContext& context, const std::stop_token& stop) {
    Watch watch(context, stop);
    try {
        if (context.is_checkup) return check_up(watch);
        begin(watch);
        while (!stop.stop_requested()) take_turn(watch);
    } catch (const TransferError& error) {
        if (!error.is_timeout) fragile_job_.reset();
        if (has_answered_ || !error.was_sent) throw;
        const Url& url = context.settings.url;
        throw PoolError(formatted("{}; if this is a Stratum pool, write stratum+{}://{}", error.what(),
                                  url.scheme->is_encrypted ? "ssl" : "tcp", url.authority()));
    } catch (const AnswerError& error) {
        has_answered_ = true;
        if (!error.is_out_of_touch()) fragile_job_.reset();
        throw;
    }
}

/// A backup node with fragile work may be another rig's primary, so it is not asked for any.
void NodeClient::check_up(Watch& watch) {
    watch.preflight.check_node();
    if (watch.chain.fetch_voids_earlier_work) {
        std::ignore = watch.fetcher.tip();
        watch.facts.check_wallet_and_peers();
    } else {
        lock_node(watch);
        const std::shared_ptr<NodeJob> job = watch.fetcher.fetch();
        watch.facts.complete(*job);
        watch.preflight.check_job(*job);
    }
    events_.post(CheckupPassed{watch.context.connection});
}

void NodeClient::begin(Watch& watch) {
    const bool may_resume = fragile_job_ && fragile_job_->origin.settings.url == watch.context.settings.url;
    if (may_resume && builds_on(*fragile_job_, watch.fetcher.tip())) {
        watch.facts.check_wallet_and_peers();
        watch.job = fragile_job_;
        events_.post(JobArrived{watch.context.connection, watch.job});
        return;
    }
    watch.preflight.check_node();
    lock_node(watch);
    refresh(watch);
    if (!watch.job->is_fragile) node_lock_.release();  // It is a pool, which any number of miners may use.
    const std::optional<Url> url = LongPoll::address_for(watch.context, *watch.job);
    if (!url) return;
    if (!long_poll_ || long_poll_->url() != *url) {
        PoolContext destination = watch.context;
        destination.settings.url = *url;
        long_poll_.emplace(std::move(destination), [this](auto reply) { on_long_poll(std::move(reply)); });
    }
    watch.long_poll = &*long_poll_;
}

/// The options may name a copy of Yacoin while the node is Yacoin's own. A miner for such a copy needs no lock,
/// but it must stay away from a node that another miner has locked.
void NodeClient::lock_node(Watch& watch) {
    if (!watch.chain.node_signs_blocks) return;
    node_lock_.acquire(watch.rpc, watch.stop);
    if (!watch.chain.fetch_voids_earlier_work) node_lock_.release();
}

void NodeClient::take_turn(Watch& watch) {
    if (watch.chain.node_signs_blocks && watch.job->is_solo()) watch.facts.check_wallet_and_peers();
    if (watch.long_poll != nullptr) watch.long_poll->renew(*watch.job);

    std::unique_lock lock(mutex_);
    const Seconds interval = std::min<Seconds>(kTipInterval, watch.context.settings.scan_time);
    changed_.wait_for(lock, watch.stop, time_until(steady_now() + interval),
                      [this] { return wish_ != Wish::nothing || polled_; });
    if (watch.stop.stop_requested()) return;
    const std::optional<RpcReply> polled = std::exchange(polled_, std::nullopt);
    const Wish wish = polled ? Wish::nothing : std::exchange(wish_, Wish::nothing);
    lock.unlock();

    if (polled && watch.long_poll != nullptr) {
        // A long poll's answer may have been overtaken by a fetch. If it looks older, a new fetch decides.
        const std::shared_ptr<NodeJob> news = watch.fetcher.read(*polled);
        if (news->is_template && news->height < watch.job->height) return refresh(watch);
        return publish(watch, news, submitter_.begin_fetch());
    }
    // After a block, one fetch costs less than a look and a fetch. But fragile work is fetched once a tip.
    if (wish == Wish::work || (wish == Wish::look_at_tip && !watch.job->is_fragile)) return refresh(watch);
    look_around(watch);
}

void NodeClient::look_around(Watch& watch) {
    const NodeJob& job = *watch.job;
    const bool is_polling = watch.long_poll != nullptr && watch.long_poll->is_watching(job);
    if (!is_polling) {
        const json::Value tip = watch.fetcher.tip();
        if (std::exchange(watch.tip, tip) != tip && !builds_on(job, tip)) return refresh(watch);
    }
    if (watch.facts.has_lost(job)) {
        log::warning(
            "Another miner has made the node rebuild its work, so this one's is lost; give each rig a node "
            "of its own");
        return refresh(watch);
    }
    const bool hears_of_blocks = is_polling || !watch.tip.is_null();
    const Seconds lifetime =
        hears_of_blocks ? job.lifetime : std::min<Seconds>(job.lifetime, watch.context.settings.scan_time);
    if (steady_now() - watch.fetched >= lifetime || job.counter->has_reached(job.capacity + 1))
        refresh(watch);
}

void NodeClient::refresh(Watch& watch) {
    if (watch.chain.fetch_voids_earlier_work) {
        if (!submitter_.void_earlier_work(steady_now() + watch.context.reply_timeout(), watch.stop)) {
            if (watch.stop.stop_requested()) throw Interrupted();
            throw PoolError(
                "a solved block waits for the node's verdict, and fetching new work could destroy it");
        }
        fragile_job_.reset();
    }
    {
        const std::lock_guard lock(mutex_);
        wish_ = Wish::nothing;
        polled_.reset();
    }
    const std::uint64_t serial = submitter_.begin_fetch();
    publish(watch, watch.fetcher.fetch(), serial);
}

void NodeClient::publish(Watch& watch, const std::shared_ptr<NodeJob>& job, std::uint64_t serial) {
    has_answered_ = true;
    watch.fetched = steady_now();
    job->clean = !watch.job || watch.job->parent != job->parent || job->is_fragile;
    watch.facts.complete(*job);
    watch.preflight.check_job(*job);
    if (!watch.job) {
        log::info("Mining on {} with {}", watch.context.settings.url.text(),
                  job->is_template ? "getblocktemplate" : "getwork");
        log::info("{}", watch.preflight.summary(*job));
    }
    job->id = formatted("{:x}", serial);
    job->serial = serial;
    job->submitter = &submitter_;
    job->counter = counters_.counter_for(job->first_header);
    // Handing on a repeat that is used up would only bring the next request at once.
    const bool is_spent_repeat =
        !job->clean && watch.job->counter == job->counter && job->counter->has_reached(job->capacity);
    watch.job = job;
    if (is_spent_repeat) return;

    history_->add(*job, watch.chain.block_spacing, watch.fetched);
    if (job->is_fragile) fragile_job_ = job;
    events_.post(JobArrived{watch.context.connection, job});
}

void NodeClient::wake(Wish wish) {
    const std::lock_guard lock(mutex_);
    wish_ = std::max(wish_, wish);
    changed_.notify_one();
}

void NodeClient::on_long_poll(std::optional<RpcReply> reply) {
    if (!reply) return wake(Wish::work);  // which shows whether the node is still there
    const std::lock_guard lock(mutex_);
    polled_ = std::move(reply);
    changed_.notify_one();
}

}  // namespace ccminer
