#include "miner/rig/worker_feed.h"

#include <algorithm>
#include <utility>

namespace ccminer {
namespace {

/// More than any back end holds at once.
constexpr std::size_t kMostGivenUp = 1024;

TaskRecord record_of(const Ticket& ticket, std::size_t hits, double rate) {
    TaskRecord record;
    record.unix_time = unix_now();
    record.nonces = ticket.task.nonces;
    record.hits = hits;
    record.rate = rate;
    if (ticket.job) {
        record.job = ticket.job->id;
        record.height = ticket.job->height;
        record.difficulty = ticket.job->difficulty;
    }
    return record;
}

}  // namespace

WorkerFeed::WorkerFeed(const Post& post, Pulse& pulse, const Pow& pow, std::stop_token stop)
    : post_(post), pulse_(pulse), pow_(pow), stop_(std::move(stop)), meter_(post.rate_window) {}

void WorkerFeed::serve(Backend& backend) {
    dry_ = false;
    backend.scan(*this);
    for (const Held& held : held_) meter_.end(held.lane, 0, steady_now());
    held_.clear();
    given_up_.clear();
    if (std::exchange(hashing_, false)) last_hashed_ = steady_now();
}

std::optional<Task> WorkerFeed::next(std::uint64_t most_nonces) {
    ++pulse_.calls;
    const std::lock_guard lock(mutex_);
    give_up_unwanted();
    // Once one of a back end's threads has been sent home, all must follow, or it would go on short-handed.
    std::optional<Ticket> ticket;
    if (!dry_ && may_work()) ticket = post_.dispatcher->assign(post_.device, pow_, most_nonces);
    dry_ = !ticket;
    if (dry_) return std::nullopt;

    if (!hashing_) begin_hashing();
    ticket->task.tag = ++last_tag_;
    held_.push_back({std::move(*ticket), meter_.begin(steady_now())});
    return held_.back().ticket.task;
}

bool WorkerFeed::is_wanted(const Task& task) {
    ++pulse_.calls;
    const std::lock_guard lock(mutex_);
    give_up_unwanted();
    return std::ranges::any_of(held_, [&](const Held& held) { return held.ticket.task.tag == task.tag; });
}

void WorkerFeed::finish(const Task& task, std::span<const std::uint32_t> hits) {
    ++pulse_.calls;
    ++pulse_.ended_tasks;
    std::unique_lock lock(mutex_);
    const std::optional<Ticket> ticket = settle(task);
    if (!ticket || stop_.stop_requested()) return;
    post_.ledger->record_task(record_of(*ticket, hits.size(), meter_.rate()));
    lock.unlock();
    post_.dispatcher->complete(*ticket, hits);
}

bool WorkerFeed::may_work() const {
    return !stop_.stop_requested() && !post_.ledger->is_cooling();
}

void WorkerFeed::begin_hashing() {
    hashing_ = true;
    if (steady_now() - last_hashed_ > kLongestGap) meter_ = RateMeter(post_.rate_window);
    post_.ledger->set_rate(meter_.rate());
    post_.ledger->set_activity(DeviceState::hashing);
    post_.dispatcher->supervisor_bell().ring();
}

/// Tasks become unwanted in the order in which they were handed out, so the oldest tells.
void WorkerFeed::give_up_unwanted() {
    while (!held_.empty() && !(may_work() && post_.dispatcher->is_wanted(held_.front().ticket))) {
        meter_.end(held_.front().lane, 0, steady_now());
        given_up_.push_front(std::move(held_.front().ticket));
        held_.pop_front();
        ++pulse_.ended_tasks;
        if (given_up_.size() > kMostGivenUp) given_up_.pop_back();
        if (!stop_.stop_requested()) post_.ledger->set_rate(meter_.rate());
    }
}

std::optional<Ticket> WorkerFeed::settle(const Task& task) {
    std::optional<Ticket> found;
    const auto held = std::ranges::find(held_, task.tag, [](const Held& h) { return h.ticket.task.tag; });
    if (held != held_.end()) {
        found = std::move(held->ticket);
        meter_.end(held->lane, found->task.nonces.count, steady_now());
        held_.erase(held);
        return found;
    }
    const auto late = std::ranges::find(given_up_, task.tag, [](const Ticket& t) { return t.task.tag; });
    if (late != given_up_.end()) {
        found = std::move(*late);
        meter_.add(found->task.nonces.count);
        given_up_.erase(late);
    }
    return found;
}

}  // namespace ccminer
