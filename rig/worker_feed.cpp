#include "rig/worker_feed.h"

#include <algorithm>
#include <utility>

namespace ccminer {
namespace {

/// This is more tasks than any back end holds at once.
constexpr std::size_t kMaxGivenUp = 1024;
/// Tasks of only so many jobs are remembered, because each keeps its job alive, and a node's job holds a
/// whole block.
constexpr std::size_t kMaxGivenUpJobs = 4;

TaskRecord record_of(const AssignedTask& assigned, std::size_t hits, double rate) {
    TaskRecord record;
    record.unix_time = unix_now();
    record.nonces = assigned.task.nonces;
    record.hits = hits;
    record.rate = rate;
    if (assigned.job) {
        record.job = assigned.job->id;
        record.height = assigned.job->height;
        record.difficulty = assigned.job->network_target.difficulty();
    }
    return record;
}

}  // namespace

WorkerFeed::WorkerFeed(const WorkerContext& context, Heartbeat& heartbeat, Backend& backend, const Pow& pow,
                       std::stop_token stop)
    : context_(context),
      heartbeat_(heartbeat),
      backend_(backend),
      pow_(pow),
      stop_(std::move(stop)),
      meter_(context.rate_window) {}

void WorkerFeed::serve() {
    dry_ = false;
    backend_.scan(*this);
    for (const Held& held : held_) meter_.end(held.slot, 0, steady_now());
    held_.clear();
    given_up_.clear();
    if (std::exchange(hashing_, false)) last_hashed_ = steady_now();
}

std::optional<Task> WorkerFeed::next(std::uint64_t max_nonces) {
    ++heartbeat_.calls;
    const std::lock_guard lock(mutex_);
    give_up_unwanted();
    // After one of the back end's threads gets no task, give none to the others, so that scan() returns and
    // starts again with all of them.
    std::optional<AssignedTask> assigned;
    if (!dry_ && may_work() && !wants_retuning())
        assigned = context_.dispatcher->assign(context_.device, pow_, max_nonces);
    dry_ = !assigned;
    if (dry_) return std::nullopt;

    if (!hashing_) begin_hashing();
    assigned->task.tag = ++last_tag_;
    held_.push_back({std::move(*assigned), meter_.begin(steady_now())});
    return held_.back().assigned.task;
}

bool WorkerFeed::is_wanted(const Task& task) {
    ++heartbeat_.calls;
    const std::lock_guard lock(mutex_);
    give_up_unwanted();
    return std::ranges::any_of(held_, [&](const Held& held) { return held.assigned.task.tag == task.tag; });
}

void WorkerFeed::finish(const Task& task, std::span<const std::uint32_t> hits) {
    ++heartbeat_.calls;
    ++heartbeat_.ended_tasks;
    std::unique_lock lock(mutex_);
    const std::optional<AssignedTask> assigned = release(task);
    if (!assigned || stop_.stop_requested()) return;
    context_.counters->record_task(record_of(*assigned, hits.size(), meter_.rate()));
    lock.unlock();
    context_.dispatcher->complete(*assigned, hits);
}

bool WorkerFeed::wants_retuning() {
    const std::optional<PowRequest> request = context_.dispatcher->pow_request();
    return request && backend_.expect_clean_jobs(request->pace);
}

bool WorkerFeed::may_work() const {
    return !stop_.stop_requested() && !context_.counters->is_cooling();
}

void WorkerFeed::begin_hashing() {
    hashing_ = true;
    if (steady_now() - last_hashed_ > kLongestGap) meter_ = RateMeter(context_.rate_window);
    context_.counters->set_rate(meter_.rate());
    context_.counters->set_activity(DeviceState::hashing);
    context_.dispatcher->supervisor_events().notify();
}

/// Tasks become unwanted in the order in which they were handed out, so it is enough to ask about the oldest.
void WorkerFeed::give_up_unwanted() {
    const std::size_t held_before = held_.size();
    while (!held_.empty() && !(may_work() && context_.dispatcher->is_wanted(held_.front().assigned))) {
        meter_.end(held_.front().slot, 0, steady_now());
        context_.dispatcher->give_back(held_.front().assigned);
        given_up_.push_front(std::move(held_.front().assigned));
        held_.pop_front();
        ++heartbeat_.ended_tasks;
        forget_oldest_given_up();
        if (!stop_.stop_requested()) context_.counters->set_rate(meter_.rate());
    }
    if (held_.size() < held_before && may_work()) context_.counters->record_cut();
}

void WorkerFeed::forget_oldest_given_up() {
    std::size_t kept = 0;
    for (std::size_t jobs = 0; kept < std::min(given_up_.size(), kMaxGivenUp); ++kept) {
        const bool is_next_job = kept == 0 || given_up_[kept].job != given_up_[kept - 1].job;
        if (is_next_job && ++jobs > kMaxGivenUpJobs) break;
    }
    given_up_.resize(kept);
}

std::optional<AssignedTask> WorkerFeed::release(const Task& task) {
    std::optional<AssignedTask> found;
    const auto held = std::ranges::find(held_, task.tag, [](const Held& h) { return h.assigned.task.tag; });
    if (held != held_.end()) {
        found = std::move(held->assigned);
        meter_.end(held->slot, found->task.nonces.count, steady_now());
        held_.erase(held);
        return found;
    }
    const auto late =
        std::ranges::find(given_up_, task.tag, [](const AssignedTask& t) { return t.task.tag; });
    if (late != given_up_.end()) {
        found = std::move(*late);
        meter_.add(found->task.nonces.count);
        given_up_.erase(late);
    }
    return found;
}

}  // namespace ccminer
