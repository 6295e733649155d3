#include "net/failover/failover.h"

#include "net/limits.h"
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
        return formatted("its network difficulty {:g} is over {:g}", difficulty, *most.network_difficulty);
    }
    if (most.network_rate && job.network_rate && *job.network_rate > *most.network_rate) {
        return formatted("its network rate {} is over {}", rate_text(*job.network_rate),
                         rate_text(*most.network_rate));
    }
    return std::nullopt;
}

bool is_connection(const std::unique_ptr<PoolConnection>& connection, std::uint64_t number) {
    return connection && connection->context().connection == number;
}

}  // namespace

Failover::Failover(std::vector<PoolSettings> pools, NetworkSettings network)
    : network_(std::move(network)),
      slots_(make_slots(std::move(pools), events_)),
      rotation_(enabled_pools(slots_), network_, std::random_device()()) {
    active_.pool = rotation_.active();
    active_slot().note_active(true);
}

void Failover::run(WorkListener& listener, const std::stop_token& stop) {
    listener_ = &listener;
    const Url& first = active_slot().settings().url;
    log::info("Starting {} on {}", first.is_stratum() ? "Stratum" : "work", first.text());
    try {
        for (std::size_t pool = 0; pool < slots_.size(); ++pool) slots_[pool]->node.start(context_for(pool));
        go({rotation_.active()});
        while (!is_finished_ && !stop.stop_requested()) {
            const auto deadline = std::min(active_.ends, NetClock::now() + std::chrono::hours(1));
            for (const PoolEvent& event : events_.collect(deadline, stop)) {
                std::visit([this](const auto& content) { handle(content); }, event);
            }
            if (NetClock::now() >= active_.ends) rotate("its time limit is reached");
            keep_probing();
        }
    } catch (...) {
        wind_up();
        throw;
    }
    wind_up();
}

void Failover::wind_up() {
    probe_.reset();
    disconnect();
    for (const auto& slot : slots_) {
        slot->stratum.abandon_shares();
        slot->node.finish();
    }
    for (const PoolEvent& event : events_.collect(NetClock::now(), {})) {
        if (const auto* judged = std::get_if<ShareJudged>(&event)) handle(*judged);
    }
}

void Failover::handle(const JobArrived& event) {
    if (is_connection(probe_, event.connection)) return on_probe_job(event.job);
    if (!is_connection(connection_, event.connection)) return;
    if (const auto excess = exceeded_limit(*event.job, active_slot().settings().limits)) {
        log::notice("Leaving pool {}: {}", active_.pool, *excess);
        return go(rotation_.after_pass());
    }
    deliver(event.job);
}

void Failover::deliver(const std::shared_ptr<const PoolJob>& job) {
    const auto now = NetClock::now();
    if (const auto limit = active_slot().settings().limits.time)
        active_.ends = std::min(active_.ends, now + *limit);
    connection_->note_job(now);
    active_slot().note_job(*job);
    if (connection_->context().settings.url.is_stratum()) log_difficulty(*job);
    listener_->on_job(job);
}

void Failover::log_difficulty(const PoolJob& job) {
    if (job.difficulty == active_.logged_difficulty || !log_budget_.admits()) return;
    active_.logged_difficulty = job.difficulty;
    const double scaled = job.difficulty / active_slot().settings().difficulty_scale();
    const std::string note = scaled == job.difficulty ? "" : formatted(" ({:.5f})", scaled);
    log::notice("Stratum difficulty set to {:g}{}", job.difficulty, note);
}

void Failover::on_probe_job(const std::shared_ptr<const PoolJob>& job) {
    if (exceeded_limit(*job, probe_->context().settings.limits)) return probe_.reset();
    log::notice("Pool {} has recovered", job->pool);
    disconnect();
    rotation_.choose(job->pool);
    activate(job->pool);
    connection_ = std::move(probe_);
    deliver(job);
}

void Failover::handle(const ShareJudged& event) {
    const auto& [share, verdict] = event;
    listener_->on_verdict(share, verdict);
    PoolSlot& slot = *slots_[share.job->pool];
    if (const auto advice = slot.advisor.observe(share, verdict, slot.settings()))
        log::warning("{}", *advice);
    if (!connection_ || share.job->pool != active_.pool || verdict.outcome == Verdict::Outcome::dropped)
        return;

    if (++active_.answered_shares == slot.settings().limits.shares)
        return rotate("its share limit is reached");
    if (connection_->has_given_work() && !connection_->note_verdict(verdict.outcome)) {
        const std::string cause = formatted("{} shares in a row were rejected", limits::kRejectsInARow);
        handle(ConnectionEnded{connection_->context().connection, cause, false, std::nullopt});
    }
}

void Failover::handle(const ConnectionEnded& event) {
    if (is_connection(probe_, event.connection)) {
        const std::size_t primary = probe_->context().pool;
        const bool was_redirected = probe_->context().settings.url != slots_[primary]->settings().url;
        log::debug("Pool {} is still out: {}", primary, event.cause);
        probe_.reset();
        if (event.redirect && !was_redirected) probe_ = new_connection({primary, event.wait}, event.redirect);
    }
    if (!is_connection(connection_, event.connection)) return;

    const bool had_worked_well = connection_->has_worked_well();
    if (had_worked_well) active_.redirects = 0;
    if (!event.redirect || ++active_.redirects > limits::kRedirectsInARow)
        return on_failure(event, had_worked_well);

    auto step = had_worked_well ? rotation_.after_good_connection() : Rotation::Step{active_.pool};
    step.wait = std::max(step.wait, std::min(event.wait, limits::kReplyTimeout));
    active_slot().note_failure(event.cause);
    log::notice("Reconnecting to {}: {}", event.redirect->text(), event.cause);
    go(step, event.redirect);
}

void Failover::on_failure(const ConnectionEnded& event, bool had_worked_well) {
    const Url url = connection_->context().settings.url;
    const std::string failure =
        formatted("{} connection {} ({}): {}", url.is_stratum() ? "Stratum" : "Node",
                  connection_->has_given_work() ? "interrupted" : "failed", url.authority(), event.cause);
    active_slot().note_failure(event.cause);
    active_.redirects = 0;
    disconnect();
    if (!had_worked_well) active_slot().stratum.abandon_shares();

    const std::optional<Rotation::Step> step = event.is_hopeless ? rotation_.after_hopeless_failure()
                                               : had_worked_well ? rotation_.after_good_connection()
                                                                 : rotation_.after_failure();
    if (!step && event.is_hopeless) throw UsageError(formatted("{}: {}", url.text(), event.cause));
    if (!step) throw Error(ExitCode::pool_retries, failure + "; no retries are left");
    log::error("{}", failure);
    if (step->wait.count() > 0) log::info("...retry after {}", seconds_text(step->wait));
    go(*step);
}

void Failover::handle(const SwitchAsked& event) {
    if (is_finished_) return;
    const std::size_t pool = event.pool.value_or(rotation_.following());
    probe_.reset();
    rotation_.choose(pool);
    if (pool != active_.pool || !connection_->has_given_work()) go({pool});
}

void Failover::handle(const UrlChanged& event) {
    if (is_finished_) return;
    probe_.reset();
    active_slot().set_url(event.url);
    rotation_.choose(active_.pool);
    disconnect();
    activate(active_.pool);
    go({active_.pool});
}

void Failover::rotate(std::string_view reason) {
    log::notice("Leaving pool {}: {}", active_.pool, reason);
    active_.ends = NetClock::time_point::max();
    probe_.reset();
    is_finished_ = rotation_.following() == active_.pool;
    if (is_finished_) return disconnect();
    // As the primary, the pool just left would be returned to at once.
    rotation_.choose(rotation_.following());
    go({rotation_.active()});
}

void Failover::go(const Rotation::Step& step, const std::optional<Url>& redirect) {
    disconnect();
    if (probe_ && probe_->context().pool == step.pool) probe_.reset();
    if (step.pool != active_.pool) activate(step.pool);
    connection_ = new_connection(step, redirect);
}

void Failover::activate(std::size_t pool) {
    active_slot().stratum.abandon_shares();
    active_slot().note_active(false);
    active_ = {.pool = pool};
    active_slot().note_active(true);
    const bool is_stratum = active_slot().settings().url.is_stratum();
    log::notice("Switch to {} pool {}: {}", is_stratum ? "stratum" : "solo", pool,
                active_slot().status().name);
}

void Failover::disconnect() {
    if (!connection_) return;
    if (connection_->has_given_work()) listener_->on_work_lost(active_.pool);
    active_slot().note_offline();
    connection_.reset();
}

void Failover::keep_probing() {
    const bool is_on_backup =
        connection_ && connection_->has_given_work() && active_.pool != rotation_.primary();
    if (!is_on_backup || probe_ || network_.primary_retry.count() == 0) return;
    probe_ = new_connection({rotation_.primary(), network_.primary_retry}, std::nullopt);
}

std::unique_ptr<PoolConnection> Failover::new_connection(const Rotation::Step& step,
                                                         const std::optional<Url>& url) {
    PoolContext context = context_for(step.pool);
    context.connection = ++connections_made_;
    if (url) context.settings.url = *url;
    return std::make_unique<PoolConnection>(*slots_[step.pool], std::move(context), step.wait);
}

PoolContext Failover::context_for(std::size_t pool) {
    return {pool, 0, slots_[pool]->settings(), &network_, &events_};
}

void Failover::submit(const Share& share) {
    slots_.at(share.job->pool)->submit(share);
}

void Failover::request_work() {
    for (const auto& slot : slots_) slot->node.request_work();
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
        events_.post(UrlChanged{Url::parse(url)});
        return true;
    } catch (const UsageError&) {
        return false;
    }
}

}  // namespace ccminer
