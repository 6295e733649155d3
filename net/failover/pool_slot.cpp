#include "net/failover/pool_slot.h"

#include <algorithm>
#include <utility>

#include "net/limits.h"
#include "util/error.h"
#include "util/event_count.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {

PoolSlot::PoolSlot(PoolSettings settings, EventQueue& events)
    : settings_(std::move(settings)), events_(events) {
    if (settings_.user.empty()) settings_.user = settings_.url.user.value_or("");
    if (settings_.password.empty()) settings_.password = settings_.url.password.value_or("");
    copy_settings_to_status();
}

void PoolSlot::copy_settings_to_status() {
    const std::lock_guard lock(mutex_);
    status_.name = settings_.name.empty() ? settings_.url.authority() : printable(settings_.name);
    status_.url = settings_.url.text();
    status_.user = settings_.url.protocol().is_solo ? "" : printable(settings_.user);
    status_.algorithm = settings_.algorithm.name();
    status_.disabled = settings_.disabled;
}

PoolStatus PoolSlot::status() const {
    const std::lock_guard lock(mutex_);
    PoolStatus result = status_;
    const auto present = status_.connected ? steady_now() - connected_at_ : Seconds();
    result.connected_seconds = static_cast<std::uint64_t>((connected_before_ + present).count());
    if (result.problem.empty() && result.connected) result.problem = advice_;
    return result;
}

std::optional<std::chrono::milliseconds> PoolSlot::wait_before_checkup(const NetworkSettings& network) const {
    using std::chrono::milliseconds;
    if (failures_in_a_row_ == 0) {
        // A backup node is checked at the start, and not only on the day when it is needed.
        return settings_.url.protocol().is_solo && !was_healthy_ ? std::optional(milliseconds())
                                                                 : std::nullopt;
    }
    // A pool that has recovered is shown as down until its next checkup, so no option can lengthen this wait.
    milliseconds longest = std::chrono::seconds(10);
    if (network.primary_retry.count() != 0) longest = std::min(longest, network.primary_retry);
    const milliseconds first = std::max(network.retry_pause, milliseconds(10));
    return std::min(first * (1 << std::min(failures_in_a_row_ - 1, 12U)), longest);
}

PoolClient& PoolSlot::client(const Protocol& protocol) {
    if (!clients_.contains(&protocol)) clients_.emplace(&protocol, protocol.make_client(events_));
    return *clients_.at(&protocol);
}

void PoolSlot::leave() {
    for (const auto& [protocol, client] : clients_) client->leave();
}

void PoolSlot::finish() {
    for (const auto& [protocol, client] : clients_) client->finish();
}

void PoolSlot::set_url(const Url& url) {
    const bool stops_being_node = settings_.url.protocol().is_solo && !url.protocol().is_solo;
    settings_.url = url;
    settings_.name.clear();
    follows_stratum_offers_ = true;
    if (url.user || stops_being_node) {
        settings_.user = url.user.value_or("");
        settings_.password = url.password.value_or("");
        settings_.cookie_file.clear();
    }
    copy_settings_to_status();
}

void PoolSlot::note_active(bool is_active) {
    const std::lock_guard lock(mutex_);
    status_.active = is_active;
}

void PoolSlot::note_healthy() {
    was_healthy_ = true;
    failures_in_a_row_ = 0;
    const std::lock_guard lock(mutex_);
    status_.down = false;
}

void PoolSlot::note_job(const PoolJob& job) {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(status_.connected, true)) connected_at_ = steady_now();
    status_.extranonce2_size = job.extranonce2_size;
    status_.network_rate = job.network_rate;
}

void PoolSlot::note_offline() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(status_.connected, false)) connected_before_ += steady_now() - connected_at_;
    status_.problem.clear();
}

void PoolSlot::note_redirect(const std::string& cause) {
    const std::lock_guard lock(mutex_);
    if (status_.connected) ++status_.disconnects;
    status_.last_error = cause;
}

void PoolSlot::note_failure(const std::string& cause) {
    note_redirect(cause);
    ++failures_in_a_row_;
    const std::lock_guard lock(mutex_);
    status_.down = true;
}

void PoolSlot::note_problem(const std::string& text) {
    if (!text.empty()) log::warning("{}", text);
    const std::lock_guard lock(mutex_);
    status_.problem = text;
}

void PoolSlot::note_verdict(const Share& share, const Verdict& verdict) {
    const std::optional<std::string> advice = advisor_.observe(share, verdict, settings_);
    if (advice) log::warning("{}", *advice);
    const std::lock_guard lock(mutex_);
    if (advice) advice_ = *advice;
    if (verdict.outcome == Verdict::Outcome::accepted) advice_.clear();
}

PoolConnection::PoolConnection(PoolClient& client, PoolContext context, std::chrono::milliseconds wait)
    : client_(client),
      context_(std::move(context)),
      thread_([this, wait](const std::stop_token& stop) { run(wait, stop); }) {}

void PoolConnection::run(std::chrono::milliseconds wait, const std::stop_token& stop) const {
    ConnectionEnded ending;
    ending.connection = context_.connection;
    try {
        sleep_until(steady_now() + wait, stop);
        if (!stop.stop_requested()) client_.serve(context_, stop);
        return;
    } catch (const Interrupted&) {
        return;
    } catch (const Redirect& redirect) {
        ending.cause = redirect.what();
        ending.redirect = redirect.url;
        ending.wait = redirect.wait;
    } catch (const UsageError& error) {
        ending.cause = error.what();
        ending.is_permanent = true;
    } catch (const SharesUnanswered& error) {
        ending.cause = error.what();
        ending.left_shares_unanswered = true;
    } catch (const std::exception& error) {
        ending.cause = error.what();
    }
    context_.events->post(std::move(ending));
}

void PoolConnection::note_job(Instant now) {
    if (!first_job_) first_job_ = now;
    if (now - *first_job_ >= limits::kReplyTimeout) has_proven_itself_ = true;
}

bool PoolConnection::note_verdict(Verdict::Outcome outcome) {
    if (outcome == Verdict::Outcome::accepted) {
        has_proven_itself_ = true;
        rejects_in_a_row_ = 0;
    } else if (outcome != Verdict::Outcome::dropped) {
        ++rejects_in_a_row_;
    }
    return rejects_in_a_row_ < limits::kRejectsInARow;
}

bool PoolConnection::has_worked_well() const {
    return has_proven_itself_ && rejects_in_a_row_ < limits::kRejectsInARow;
}

}  // namespace ccminer
