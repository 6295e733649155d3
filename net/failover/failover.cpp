#include "net/failover/failover.h"

#include <algorithm>
#include <cctype>

#include "net/limits.h"
#include "net/node/address.h"
#include "net/node/saved_block.h"
#include "util/error.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

std::vector<bool> enabled_pools(const std::vector<std::unique_ptr<PoolSlot>>& slots) {
    std::vector<bool> enabled(slots.size());
    for (std::size_t i = 0; i < slots.size(); ++i) enabled[i] = !slots[i]->settings().disabled;
    return enabled;
}

std::vector<std::unique_ptr<PoolSlot>> make_slots(std::vector<PoolSettings> pools, EventQueue& events) {
    std::vector<std::unique_ptr<PoolSlot>> slots;
    slots.reserve(pools.size());
    for (PoolSettings& pool : pools) slots.push_back(std::make_unique<PoolSlot>(std::move(pool), events));
    return slots;
}

std::optional<std::string> exceeded_limit(const PoolJob& job, const PoolLimits& most) {
    const double difficulty = job.network_target.difficulty();
    if (most.network_difficulty && difficulty > *most.network_difficulty) {
        return formatted("its network difficulty {} is over {}", difficulty_text(difficulty),
                         difficulty_text(*most.network_difficulty));
    }
    if (most.network_rate && job.network_rate && *job.network_rate > *most.network_rate) {
        return formatted("its network rate {} is over {}", rate_text(*job.network_rate),
                         rate_text(*most.network_rate));
    }
    return std::nullopt;
}

std::string capitalized(std::string text) {
    text.front() = static_cast<char>(std::toupper(text.front()));
    return text;
}

bool is_connection(const std::unique_ptr<PoolConnection>& connection, std::uint64_t number) {
    return connection && connection->context().connection == number;
}

}  // namespace

Failover::Failover(std::vector<PoolSettings> pools, NetworkSettings network)
    : network_(std::move(network)),
      slots_(make_slots(std::move(pools), events_)),
      rotation_(enabled_pools(slots_), network_, std::random_device()()),
      background_(slots_.size()) {
    active_.pool = rotation_.active();
    active_slot().note_active(true);
}

void Failover::run(WorkListener& listener, const std::stop_token& stop) {
    listener_ = &listener;
    const Url& first = active_slot().settings().url;
    log::info("Starting {} on {}", first.protocol().words.work, first.text());
    try {
        resume_saved_blocks();
        connect_to({rotation_.active()});
        while (!is_finished_ && !stop.stop_requested()) {
            for (const PoolEvent& event : events_.collect(active_.ends, stop)) {
                std::visit([this](const auto& content) { handle(content); }, event);
            }
            if (steady_now() >= active_.ends) leave_at_limit("its time limit is reached");
            start_background_connections();
        }
    } catch (...) {
        shut_down();
        throw;
    }
    shut_down();
}

/// Sends the blocks that earlier runs saved. A whole block goes to every node, and each takes it if it has
/// the parent. A getwork solution is of use only to the node that gave the work, so it goes to the node in
/// its file's name. If no URL has that name any more, it goes to all. When no node takes a block, ~SavedBlock
/// says so in the log.
void Failover::resume_saved_blocks() {
    const std::vector<PoolContext> all = nodes();
    for (const std::shared_ptr<SavedBlock>& block : SavedBlock::left_by_earlier_runs(network_)) {
        if (!all.empty())
            log::notice("Sending a block that an earlier run left in {}", block->await_path({}));
        const auto own = std::ranges::find_if(
            all, [&](const PoolContext& node) { return block->is_for(node.settings.url); });
        const bool is_for_all = own == all.end() || block->submission().is_whole_block();
        for (const PoolContext& node : is_for_all ? std::span(all) : std::span(own, 1))
            send_block(block, node);
    }
}

void Failover::handle(const BlockSolved& event) {
    for (const PoolContext& node : nodes()) {
        if (node.pool != event.pool) send_block(event.block, node);
    }
}

std::vector<PoolContext> Failover::nodes() {
    std::vector<PoolContext> result;
    for (std::size_t pool = 0; pool < slots_.size(); ++pool) {
        const PoolSettings& settings = slots_[pool]->settings();
        if (settings.url.protocol().is_solo && !settings.disabled) result.push_back(context_for(pool));
    }
    return result;
}

void Failover::send_block(const std::shared_ptr<SavedBlock>& block, const PoolContext& node) {
    slots_[node.pool]->client(node.settings.url.protocol()).send_block(node, block);
}

void Failover::shut_down() {
    background_.clear();
    disconnect();
    handle_last_events();
    for (const auto& slot : slots_) slot->finish();
    handle_last_events();
}

void Failover::handle_last_events() {
    for (const PoolEvent& event : events_.collect(steady_now(), {})) {
        if (const auto* judged = std::get_if<ShareJudged>(&event)) handle(*judged);
        if (const auto* solved = std::get_if<BlockSolved>(&event)) handle(*solved);
    }
}

void Failover::handle(const JobArrived& event) {
    if (const PoolConnection* other = background_connection(event.connection))
        return other->context().is_checkup ? handle(CheckupPassed{event.connection})
                                           : on_probe_job(event.job);
    if (!is_connection(connection_, event.connection)) return;
    active_slot().note_healthy();
    if (const auto excess = exceeded_limit(*event.job, active_slot().settings().limits)) {
        log::notice("Leaving {}: {}", label(active_.pool), *excess);
        return connect_to(rotation_.after_network_limit());
    }
    pass_to_listener(event.job);
}

void Failover::handle(const CheckupPassed& event) {
    const PoolConnection* checkup = background_connection(event.connection);
    if (checkup == nullptr) return;
    const std::size_t pool = checkup->context().pool;
    end_background_connection(pool);
    if (slots_[pool]->status().down) log::notice("The {} has recovered", role_and_label(pool));
    slots_[pool]->note_healthy();
}

void Failover::pass_to_listener(const std::shared_ptr<const PoolJob>& job) {
    const auto now = steady_now();
    if (const auto limit = active_slot().settings().limits.time)
        active_.ends = std::min<Instant>(active_.ends, now + *limit);
    connection_->note_job(now);
    active_slot().note_job(*job);
    listener_->on_job(job);
}

void Failover::on_probe_job(const std::shared_ptr<const PoolJob>& job) {
    slots_[job->pool]->note_healthy();
    if (exceeded_limit(*job, slots_[job->pool]->settings().limits))
        return end_background_connection(job->pool);
    log::notice("{} has recovered", capitalized(label(job->pool)));
    disconnect();
    rotation_.choose(job->pool);
    activate(job->pool);
    connection_ = std::move(background_[job->pool]);
    pass_to_listener(job);
}

void Failover::handle(const ShareJudged& event) {
    const auto& [share, verdict, is_explained] = event;
    listener_->on_verdict(share, verdict);
    PoolSlot& slot = *slots_[share.job->pool];
    if (!is_explained) slot.note_verdict(share, verdict);
    if (!connection_ || share.job->pool != active_.pool || verdict.outcome == Verdict::Outcome::dropped)
        return;

    const std::string_view noun = share.job->is_solo() ? "block" : "share";
    if (++active_.answered_shares == slot.settings().limits.shares)
        return leave_at_limit(formatted("its {} limit is reached", noun));
    if (connection_->has_given_work() && !connection_->note_verdict(verdict.outcome)) {
        const std::string cause = formatted("{} {}s in a row were rejected", limits::kRejectsInARow, noun);
        handle(ConnectionEnded{connection_->context().connection, cause, false, std::nullopt});
    }
}

void Failover::handle(const ProblemChanged& event) {
    if (is_connection(connection_, event.connection)) active_slot().note_problem(event.text);
    const PoolConnection* other = background_connection(event.connection);
    if (other != nullptr && !other->context().is_checkup)
        slots_[other->context().pool]->note_problem(event.text);
}

void Failover::handle(const ConnectionEnded& event) {
    if (const PoolConnection* other = background_connection(event.connection)) {
        const PoolContext& context = other->context();
        return context.is_checkup ? on_checkup_ended(context.pool, event)
                                  : on_probe_ended(context.pool, event);
    }
    if (!is_connection(connection_, event.connection)) return;

    const bool had_worked_well = connection_->has_worked_well() && !event.left_shares_unanswered;
    if (had_worked_well) active_.redirects = 0;
    if (!event.redirect || ++active_.redirects > limits::kRedirectsInARow)
        return on_failure(event, had_worked_well);

    auto step = had_worked_well ? rotation_.after_good_connection() : Rotation::Step{active_.pool};
    step.wait = std::max(step.wait, std::min(event.wait, limits::kReplyTimeout));
    active_slot().note_redirect(event.cause);
    log::notice("Reconnecting to {}: {}", event.redirect->text(), event.cause);
    connect_to(step, event.redirect);
}

void Failover::on_probe_ended(std::size_t primary, const ConnectionEnded& event) {
    const PoolConnection& probe = *background_[primary];
    PoolSlot& slot = *slots_[primary];
    const bool was_redirected = probe.context().settings.url != slot.settings().url;
    if (is_on_offered_stratum(probe)) slot.note_failed_stratum_offer();
    end_background_connection(primary);
    if (event.redirect && !was_redirected) {
        background_[primary] = new_connection({primary, event.wait}, event.redirect);
        return;
    }
    slot.note_failure(event.cause);
    log::debug("{} is still out: {}", capitalized(label(primary)), event.cause);
}

void Failover::on_checkup_ended(std::size_t pool, const ConnectionEnded& event) {
    end_background_connection(pool);
    PoolSlot& slot = *slots_[pool];
    if (event.redirect) return slot.note_healthy();
    if (event.is_permanent) return handle(PoolDeclined{pool, UsageError(event.cause)});
    if (!slot.status().down)
        log::warning("The {} ({}) is down: {}", role_and_label(pool), slot.status().name, event.cause);
    slot.note_failure(event.cause);
}

void Failover::on_failure(const ConnectionEnded& event, bool had_worked_well) {
    const Url url = connection_->context().settings.url;
    const std::string failure =
        formatted("{} connection {} ({}): {}", url.protocol().words.server,
                  connection_->has_given_work() ? "interrupted" : "failed", url.authority(), event.cause);
    active_slot().note_failure(event.cause);
    active_.redirects = 0;
    if (!had_worked_well && is_on_offered_stratum(*connection_)) {
        log::warning("{}. Going back to {}", failure, active_slot().settings().url.text());
        active_slot().note_failed_stratum_offer();
        active_slot().client(url.protocol()).leave();
        return connect_to({active_.pool});
    }
    disconnect();

    const std::optional<Rotation::Step> step = event.is_permanent
                                                   ? rotation_.after_permanent_failure(active_.pool)
                                               : had_worked_well ? rotation_.after_good_connection()
                                                                 : rotation_.after_failure();
    if (!step && event.is_permanent) throw UsageError(formatted("{}: {}", url.text(), event.cause));
    if (!step) throw Error(ExitCode::pool_retries, failure + "; no retries are left");
    log::error("{}", failure);
    if (step->wait.count() > 0) log::info("...retry after {}", seconds_text(step->wait));
    connect_to(*step);
}

void Failover::handle(const SwitchAsked& event) {
    if (is_finished_) return;
    const std::size_t pool = event.pool.value_or(rotation_.following());
    make_primary(pool);
    if (pool != active_.pool || !connection_->has_given_work()) connect_to({pool});
}

void Failover::handle(const UrlChanged& event) {
    if (is_finished_) return;
    active_slot().set_url(event.url);
    make_primary(active_.pool);
    disconnect();
    activate(active_.pool);
    connect_to({active_.pool});
}

void Failover::handle(const WorkWanted& /*event*/) {
    if (connection_ && connection_->has_given_work()) connection_->request_work();
}

void Failover::handle(const PoolDeclined& event) {
    if (is_finished_) return;
    slots_[event.pool]->note_failure(event.cause.what());
    const std::optional<Rotation::Step> step = rotation_.after_permanent_failure(event.pool);
    if (!step) throw Error(event.cause);
    log::error("{} is not used again: {}", capitalized(label(event.pool)), event.cause.what());
    background_[event.pool].reset();
    if (event.pool == active_.pool) connect_to(*step);
}

void Failover::leave_at_limit(std::string_view reason) {
    log::notice("Leaving {}: {}", label(active_.pool), reason);
    active_.ends = Instant::max();
    is_finished_ = rotation_.following() == active_.pool;
    if (is_finished_) return disconnect();
    // The next pool must become the primary, or else a probe would return to the pool that was just left.
    make_primary(rotation_.following());
    connect_to({rotation_.active()});
}

void Failover::make_primary(std::size_t pool) {
    background_[rotation_.primary()].reset();
    rotation_.choose(pool);
}

void Failover::connect_to(const Rotation::Step& step, const std::optional<Url>& redirect) {
    disconnect();
    if (step.pool != active_.pool) activate(step.pool);
    connection_ = new_connection(step, redirect);
}

void Failover::activate(std::size_t pool) {
    active_slot().leave();
    active_slot().note_active(false);
    active_ = {.pool = pool};
    active_slot().note_active(true);
    log::notice("Switch to {} {}: {}", active_slot().settings().url.protocol().words.kind, pool,
                active_slot().status().name);
}

void Failover::disconnect() {
    if (!connection_) return;
    if (connection_->has_given_work()) listener_->on_work_lost(active_.pool);
    active_slot().note_offline();
    connection_.reset();
}

void Failover::start_background_connections() {
    if (!connection_ || !connection_->has_given_work()) return;
    for (std::size_t pool = 0; pool < slots_.size(); ++pool) {
        if (pool != active_.pool && rotation_.is_usable(pool) && !background_[pool])
            background_[pool] = new_background_connection(pool);
    }
}

std::unique_ptr<PoolConnection> Failover::new_background_connection(std::size_t pool) {
    const auto checkup_wait = slots_[pool]->wait_before_checkup(network_);
    if (pool == rotation_.primary() && network_.primary_retry.count() != 0) {
        // While the primary is down, it gets checkups between its probes. They do not delay the next probe.
        const Instant due = active_.next_probe.value_or(steady_now() + network_.primary_retry);
        const auto probe_wait = std::chrono::ceil<std::chrono::milliseconds>(time_until(due));
        const bool is_probe_first = !checkup_wait || probe_wait <= *checkup_wait;
        active_.next_probe = is_probe_first ? std::nullopt : std::optional(due);
        if (is_probe_first) return new_connection({pool, probe_wait}, std::nullopt);
    }
    return checkup_wait ? new_connection({pool, *checkup_wait}, std::nullopt, true) : nullptr;
}

const PoolConnection* Failover::background_connection(std::uint64_t number) const {
    for (const auto& connection : background_) {
        if (is_connection(connection, number)) return connection.get();
    }
    return nullptr;
}

void Failover::end_background_connection(std::size_t pool) {
    background_[pool].reset();
    slots_[pool]->leave();
}

std::string Failover::role_and_label(std::size_t pool) const {
    return formatted("{} {}", pool == rotation_.primary() ? "primary" : "backup", label(pool));
}

std::string Failover::label(std::size_t pool) const {
    return formatted("{} {}", slots_[pool]->settings().url.protocol().words.pool, pool);
}

std::unique_ptr<PoolConnection> Failover::new_connection(const Rotation::Step& step,
                                                         const std::optional<Url>& url, bool is_checkup) {
    background_[step.pool].reset();  // A client serves one connection at a time.
    PoolContext context = context_for(step.pool);
    context.is_checkup = is_checkup;
    context.connection = ++connections_made_;
    if (url) context.settings.url = *url;
    PoolClient& client = slots_[step.pool]->client(context.settings.url.protocol());
    return std::make_unique<PoolConnection>(client, std::move(context), step.wait);
}

bool Failover::is_on_offered_stratum(const PoolConnection& connection) const {
    const PoolContext& context = connection.context();
    return &context.settings.url.protocol() != &slots_[context.pool]->settings().url.protocol();
}

PoolContext Failover::context_for(std::size_t pool) {
    return {pool, 0, slots_[pool]->settings(), &network_, &events_, slots_[pool]->follows_stratum_offers()};
}

void Failover::submit(const Share& share) {
    dynamic_cast<const PoolJob&>(*share.job).submit(share);
}

std::vector<PoolStatus> Failover::status() const {
    std::vector<PoolStatus> result;
    result.reserve(slots_.size());
    for (const auto& slot : slots_) result.push_back(slot->status());
    return result;
}

bool Failover::switch_to(std::optional<std::size_t> pool) {
    if (pool && (*pool >= slots_.size() || slots_[*pool]->status().disabled)) return false;
    events_.post(SwitchAsked{pool});
    return true;
}

bool Failover::set_url(std::string_view url) {
    // Without this, any stray word would be taken for an HTTP host.
    if (url.find("://") == std::string_view::npos) return false;
    try {
        const Url parsed = Url::parse(url);
        refuse_private_key(parsed.user.value_or(""), "the URL");
        events_.post(UrlChanged{parsed});
        return true;
    } catch (const UsageError&) {
        return false;
    }
}

}  // namespace ccminer
