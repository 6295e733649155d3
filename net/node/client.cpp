#include "net/node/client.h"

#include <algorithm>
#include <random>
#include <utility>

#include "net/fields.h"
#include "util/format.h"

namespace ccminer {
namespace {

/// Even when no block comes, work is renewed this often, for its time and its fees.
constexpr std::chrono::milliseconds kWorkLifetime = std::chrono::seconds(60);
constexpr std::chrono::milliseconds kTipInterval = std::chrono::seconds(1);
constexpr std::size_t kRememberedSolutions = 16;

/// Rigs that mine to one address get the same templates, and must still search different coinbases.
std::uint64_t random_extranonce() {
    return std::uint64_t{std::random_device()()} << 32;
}

}  // namespace

/// The state of one connection.
struct NodeClient::Watch {
    Watch(const PoolContext& pool, const std::stop_token& stop) : context(pool), protocol(pool, stop) {}

    [[nodiscard]] bool is_long_polling() const { return long_poll && long_poll->is_working(); }

    /// getwork tells no height, so there each block is a reason to ask. A server without figures is asked
    /// once.
    void add_network_figures(NodeJob& fresh) {
        const bool is_due = fetched - informed > kWorkLifetime || (fresh.clean && !fresh.is_template);
        if (!job || (is_due && !mining_info.is_null())) {
            if (json::Value info = protocol.mining_info(); info.is_object()) mining_info = std::move(info);
            informed = fetched;
        }
        fresh.network_rate = loose_number(mining_info["networkhashps"]);
        const std::int64_t blocks = mining_info["blocks"].as_integer().value_or(-1);
        if (!fresh.is_template && blocks >= 0) fresh.height = static_cast<std::uint64_t>(blocks) + 1;
    }

    const PoolContext& context;
    NodeProtocol protocol;
    std::unique_ptr<LongPoll> long_poll;
    std::shared_ptr<const NodeJob> job;
    NetClock::time_point fetched;
    json::Value tip;
    json::Value mining_info;
    NetClock::time_point informed;
};

NodeClient::NodeClient(EventQueue& events)
    : events_(events),
      counters_(random_extranonce()),
      submitter_([this](const Share& share, const Verdict& verdict) { on_verdict(share, verdict); }) {}

void NodeClient::start(const PoolContext& context) {
    if (!context.settings.url.is_stratum() && !context.settings.disabled) submitter_.resume(context);
}

void NodeClient::serve(const PoolContext& context, const std::stop_token& stop) {
    Watch watch(context, stop);
    refresh(watch);
    watch.long_poll =
        LongPoll::start(context, *watch.job, [this](auto reply) { on_long_poll(std::move(reply)); });
    while (true) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, stop, std::min(kTipInterval, context.settings.scan_time),
                          [this] { return wants_work_ || polled_; });
        if (stop.stop_requested()) return;
        const bool is_asked = wants_work_;
        const std::optional<RpcReply> polled = std::exchange(polled_, std::nullopt);
        lock.unlock();

        // A long poll's answer may have been overtaken by a fetch. If it looks older, a new fetch decides.
        const auto news = polled ? watch.protocol.read(*polled) : nullptr;
        if (news && news->is_template && news->height < watch.job->height) {
            refresh(watch);
        } else if (news) {
            publish(watch, news, next_serial_++);
        } else if (is_asked) {
            refresh(watch);
        } else {
            look_around(watch);
        }
    }
}

void NodeClient::look_around(Watch& watch) {
    bool is_outdated = false;
    if (!watch.is_long_polling()) {
        // The first look always finds a change, which covers a block that came just after the first fetch.
        const json::Value tip = watch.protocol.tip();
        is_outdated = std::exchange(watch.tip, tip) != tip;
    }
    const bool hears_of_blocks = watch.is_long_polling() || !watch.tip.is_null();
    const auto lifetime = hears_of_blocks ? kWorkLifetime : watch.context.settings.scan_time;
    is_outdated |= NetClock::now() - watch.fetched >= lifetime;
    if (is_outdated || watch.job->counter->has_reached(watch.job->capacity + 1)) refresh(watch);
}

void NodeClient::refresh(Watch& watch) {
    {
        const std::lock_guard lock(mutex_);
        wants_work_ = false;
        polled_.reset();
    }
    const std::uint64_t serial = next_serial_++;
    publish(watch, watch.protocol.fetch(), serial);
}

void NodeClient::publish(Watch& watch, const std::shared_ptr<NodeJob>& job, std::uint64_t serial) {
    watch.fetched = NetClock::now();
    watch.context.describe(*job, job->first_header);
    job->clean = !watch.job || watch.job->parent != job->parent;
    watch.add_network_figures(*job);
    job->difficulty = job->target.difficulty();
    job->id = formatted("{:x}", serial);
    job->serial = serial;
    job->origin = watch.context;
    job->counter = counters_.counter_for(job->first_header);
    // Handing on a repeat that is used up would only bring the next request at once.
    const bool is_spent_repeat =
        watch.job && watch.job->counter == job->counter && job->counter->has_reached(job->capacity);
    watch.job = job;
    if (is_spent_repeat) return;

    const std::lock_guard lock(mutex_);
    tip_ = job->parent;
    wants_stale_shares_ = job->wants_stale_shares || watch.context.network->submit_stale;
    events_.post(JobArrived{watch.context.connection, job});
}

void NodeClient::on_long_poll(std::optional<RpcReply> reply) {
    if (!reply) return request_work();  // which shows whether the node is still there
    const std::lock_guard lock(mutex_);
    polled_ = std::move(reply);
    changed_.notify_one();
}

void NodeClient::request_work() {
    const std::lock_guard lock(mutex_);
    wants_work_ = true;
    changed_.notify_one();
}

void NodeClient::submit(const Share& share) {
    if (const auto reason = reason_to_drop(share)) return events_.drop(share, std::string(*reason));
    submitter_.send(share);
}

std::optional<std::string_view> NodeClient::reason_to_drop(const Share& share) {
    const auto& job = dynamic_cast<const NodeJob&>(*share.job);
    const std::lock_guard lock(mutex_);
    // A late block is always sent: it may still win the race.
    if (!meets(share.digest, job.network_target)) {
        if (job.parent == tip_ || wants_stale_shares_) return std::nullopt;
        return "its job has been replaced";
    }
    const auto sibling = std::ranges::find(solved_, job.parent, &Solved::parent);
    if (sibling != solved_.end() && job.serial < sibling->until) return "this height is solved already";
    if (solved_.size() == kRememberedSolutions) solved_.pop_back();
    solved_.push_front({job.parent});
    return std::nullopt;
}

void NodeClient::on_verdict(const Share& share, const Verdict& verdict) {
    const auto& job = dynamic_cast<const NodeJob&>(*share.job);
    if (meets(share.digest, job.network_target)) {
        const std::lock_guard lock(mutex_);
        const auto solved = std::ranges::find(solved_, job.parent, &Solved::parent);
        if (solved != solved_.end())
            solved->until = verdict.outcome == Verdict::Outcome::rejected ? 0 : next_serial_.load();
        wants_work_ = true;
        changed_.notify_one();
    }
    events_.post(ShareJudged{share, verdict});
}

}  // namespace ccminer
