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

/// Rigs that mine to one address get the same templates. A random first extranonce keeps them from doing the
/// same work.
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

/// Whether the job builds on the node's tip, which is given as a block's hash or as a count of blocks.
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
struct NodeClient::Session {
    Session(const PoolContext& pool, const std::stop_token& token)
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
          wake(verdict.outcome == Verdict::Outcome::rejected ? Request::work : Request::check_tip);
      }) {}

void NodeClient::send_block(const PoolContext& context, const std::shared_ptr<SavedBlock>& block) {
    submitter_.send_block(context, block);
}

void NodeClient::finish() {
    long_poll_.reset();
    submitter_.finish();
}

void NodeClient::serve(const PoolContext& context, const std::stop_token& stop) {
    Session session(context, stop);
    try {
        if (context.is_checkup) return run_checkup(session);
        get_first_job(session);
        while (!stop.stop_requested()) wait_and_update(session);
    } catch (const TransferError& error) {
        if (!error.is_timeout) fragile_job_.reset();
        if (has_answered_ || !error.was_sent) throw;
        const Url& url = context.settings.url;
        throw PoolError(formatted("{}; if this is a Stratum pool, write stratum+{}://{}", error.what(),
                                  url.scheme->is_encrypted ? "ssl" : "tcp", url.authority()));
    } catch (const AnswerError& error) {
        has_answered_ = true;
        if (!error.is_cut_off_from_network()) fragile_job_.reset();
        throw;
    }
}

/// A backup node with fragile work is not asked for work, because another rig may be mining on it.
void NodeClient::run_checkup(Session& session) {
    session.preflight.check_node();
    if (session.chain.fetch_voids_earlier_work) {
        std::ignore = session.fetcher.tip();
        session.facts.check_wallet_and_peers();
    } else {
        lock_node(session);
        const std::shared_ptr<NodeJob> job = session.fetcher.fetch();
        session.facts.add_figures_to(*job);
        session.preflight.check_job(*job);
    }
    events_.post(CheckupPassed{session.context.connection});
}

void NodeClient::get_first_job(Session& session) {
    const bool may_resume = fragile_job_ && fragile_job_->origin.settings.url == session.context.settings.url;
    if (may_resume && builds_on(*fragile_job_, session.fetcher.tip())) {
        session.facts.check_wallet_and_peers();
        session.job = fragile_job_;
        events_.post(JobArrived{session.context.connection, session.job});
        return;
    }
    session.preflight.check_node();
    lock_node(session);
    refresh(session);
    if (!session.job->is_fragile) node_lock_.release();  // It is a pool, which any number of miners may use.
    const std::optional<Url> url = LongPoll::address_for(session.context, *session.job);
    if (!url) return;
    if (!long_poll_ || long_poll_->url() != *url) {
        PoolContext destination = session.context;
        destination.settings.url = *url;
        long_poll_.emplace(std::move(destination), [this](auto reply) { on_long_poll(std::move(reply)); });
    }
    session.long_poll = &*long_poll_;
}

/// The options may name a copy of Yacoin while the node is Yacoin's own. A miner for such a copy needs no
/// lock, but it must stay away from a node that another miner has locked.
void NodeClient::lock_node(Session& session) {
    if (!session.chain.node_signs_blocks) return;
    node_lock_.acquire(session.rpc, session.stop);
    if (!session.chain.fetch_voids_earlier_work) node_lock_.release();
}

void NodeClient::wait_and_update(Session& session) {
    if (session.chain.node_signs_blocks && session.job->is_solo()) session.facts.check_wallet_and_peers();
    if (session.long_poll != nullptr) session.long_poll->renew(*session.job);

    std::unique_lock lock(mutex_);
    const Seconds interval = std::min<Seconds>(kTipInterval, session.context.settings.scan_time);
    changed_.wait_for(lock, session.stop, time_until(steady_now() + interval),
                      [this] { return request_ != Request::none || long_poll_reply_; });
    if (session.stop.stop_requested()) return;
    const std::optional<RpcReply> long_poll_reply = std::exchange(long_poll_reply_, std::nullopt);
    const Request request = long_poll_reply ? Request::none : std::exchange(request_, Request::none);
    lock.unlock();

    if (long_poll_reply && session.long_poll != nullptr) {
        // A long poll's answer may have been overtaken by a fetch. If it looks older, a new fetch decides.
        const std::shared_ptr<NodeJob> polled_job = session.fetcher.read(*long_poll_reply);
        if (polled_job->is_template && polled_job->height < session.job->height) return refresh(session);
        return publish(session, polled_job, submitter_.begin_fetch());
    }
    // After a solved block the tip has probably changed, so it is quicker to fetch without asking for the
    // tip. But fragile work may be fetched only once for each tip.
    if (request == Request::work || (request == Request::check_tip && !session.job->is_fragile))
        return refresh(session);
    refresh_if_outdated(session);
}

void NodeClient::refresh_if_outdated(Session& session) {
    const NodeJob& job = *session.job;
    const bool is_polling = session.long_poll != nullptr && session.long_poll->is_watching(job);
    if (!is_polling) {
        const json::Value tip = session.fetcher.tip();
        if (std::exchange(session.tip, tip) != tip && !builds_on(job, tip)) return refresh(session);
    }
    if (session.facts.is_work_lost(job)) {
        log::warning(
            "Another miner has made the node rebuild its work, so this one's is lost; give each rig a node "
            "of its own");
        return refresh(session);
    }
    const bool hears_of_blocks = is_polling || !session.tip.is_null();
    const Seconds lifetime =
        hears_of_blocks ? job.lifetime : std::min<Seconds>(job.lifetime, session.context.settings.scan_time);
    if (steady_now() - session.fetched >= lifetime || job.counter->has_reached(job.capacity + 1))
        refresh(session);
}

void NodeClient::refresh(Session& session) {
    if (session.chain.fetch_voids_earlier_work) {
        if (!submitter_.void_earlier_work(steady_now() + session.context.reply_timeout(), session.stop)) {
            if (session.stop.stop_requested()) throw Interrupted();
            throw PoolError(
                "a solved block waits for the node's verdict, and fetching new work could destroy it");
        }
        fragile_job_.reset();
    }
    {
        const std::lock_guard lock(mutex_);
        request_ = Request::none;
        long_poll_reply_.reset();
    }
    const std::uint64_t serial = submitter_.begin_fetch();
    publish(session, session.fetcher.fetch(), serial);
}

void NodeClient::publish(Session& session, const std::shared_ptr<NodeJob>& job, std::uint64_t serial) {
    has_answered_ = true;
    session.fetched = steady_now();
    job->clean = !session.job || session.job->parent != job->parent || job->is_fragile;
    session.facts.add_figures_to(*job);
    session.preflight.check_job(*job);
    if (!session.job) {
        log::info("Mining on {} with {}", session.context.settings.url.text(),
                  job->is_template ? "getblocktemplate" : "getwork");
        log::info("{}", session.preflight.summary(*job));
    }
    job->id = formatted("{:x}", serial);
    job->serial = serial;
    job->submitter = &submitter_;
    job->counter = counters_.counter_for(job->first_header);
    // If the node has repeated a job that is used up, the miner would only ask for more work again at once.
    const bool is_spent_repeat =
        !job->clean && session.job->counter == job->counter && job->counter->has_reached(job->capacity);
    session.job = job;
    if (is_spent_repeat) return;

    history_->add(*job, session.chain.block_spacing, session.fetched);
    if (job->is_fragile) fragile_job_ = job;
    events_.post(JobArrived{session.context.connection, job});
}

void NodeClient::wake(Request request) {
    const std::lock_guard lock(mutex_);
    request_ = std::max(request_, request);
    changed_.notify_one();
}

void NodeClient::on_long_poll(std::optional<RpcReply> reply) {
    if (!reply) return wake(Request::work);  // A fetch shows whether the node is still there.
    const std::lock_guard lock(mutex_);
    long_poll_reply_ = std::move(reply);
    changed_.notify_one();
}

}  // namespace ccminer
