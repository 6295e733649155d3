#include "net/failover/pool_slot.h"

#include <utility>

#include "net/limits.h"
#include "util/error.h"
#include "util/text.h"

namespace ccminer {

PoolSlot::PoolSlot(PoolSettings settings, EventQueue& events)
    : stratum(events), node(events), settings_(std::move(settings)) {
    if (settings_.user.empty()) settings_.user = settings_.url.user.value_or("");
    if (settings_.password.empty()) settings_.password = settings_.url.password.value_or("");
    describe();
}

void PoolSlot::describe() {
    const std::lock_guard lock(mutex_);
    status_.name = settings_.name.empty() ? settings_.url.authority() : printable(settings_.name);
    status_.url = settings_.url.text();
    status_.user = settings_.url.is_stratum() ? printable(settings_.user) : "";
    status_.algorithm = settings_.algorithm.name();
    status_.disabled = settings_.disabled;
}

PoolStatus PoolSlot::status() const {
    const std::lock_guard lock(mutex_);
    PoolStatus result = status_;
    const auto present = status_.connected ? NetClock::now() - connected_at_ : NetClock::duration();
    result.connected_seconds = (connected_before_ + present) / std::chrono::seconds(1);
    return result;
}

void PoolSlot::submit(const Share& share) {
    if (dynamic_cast<const StratumJob*>(share.job.get()) != nullptr) return stratum.submit(share);
    node.submit(share);
}

void PoolSlot::set_url(const Url& url) {
    settings_.url = url;
    settings_.name.clear();
    if (url.user) {
        settings_.user = *url.user;
        settings_.password = url.password.value_or("");
        settings_.cookie_file.clear();
    }
    describe();
}

void PoolSlot::note_active(bool is_active) {
    const std::lock_guard lock(mutex_);
    status_.active = is_active;
}

void PoolSlot::note_job(const PoolJob& job) {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(status_.connected, true)) connected_at_ = NetClock::now();
    status_.extranonce2_size = job.extranonce2_size;
    status_.network_rate = job.network_rate;
}

void PoolSlot::note_offline() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(status_.connected, false)) connected_before_ += NetClock::now() - connected_at_;
}

void PoolSlot::note_failure(const std::string& cause) {
    const std::lock_guard lock(mutex_);
    if (status_.connected) ++status_.disconnects;
    status_.last_error = cause;
}

PoolConnection::PoolConnection(PoolSlot& slot, PoolContext context, std::chrono::milliseconds wait)
    : context_(std::move(context)),
      thread_([this, &slot, wait](const std::stop_token& stop) { run(slot, wait, stop); }) {}

void PoolConnection::run(PoolSlot& slot, std::chrono::milliseconds wait, const std::stop_token& stop) const {
    ConnectionEnded ending;
    ending.connection = context_.connection;
    try {
        if (!pause_for(wait, stop)) return;
        if (context_.settings.url.is_stratum()) return slot.stratum.serve(context_, stop);
        return slot.node.serve(context_, stop);
    } catch (const Interrupted&) {
        return;
    } catch (const Redirect& redirect) {
        ending.cause = redirect.what();
        ending.redirect = redirect.url;
        ending.wait = redirect.wait;
    } catch (const UsageError& error) {
        ending.cause = error.what();
        ending.is_hopeless = true;
    } catch (const std::exception& error) {
        ending.cause = error.what();
    }
    context_.events->post(std::move(ending));
}

void PoolConnection::note_job(NetClock::time_point now) {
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
