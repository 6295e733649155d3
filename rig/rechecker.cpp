#include "rig/rechecker.h"

#include <ctime>
#include <new>

#include "pow/reference.h"
#include "util/error.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::uint64_t kRecheckMemoryBytes = std::uint64_t{2} << 30;

/// Returns a guess that is close enough until one check has been timed.
Seconds guessed_cost(const Pow& pow) {
    return Seconds{2e-6 + 5e-7 * pow.n};
}

Seconds thread_time() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

bool is_hopeless(const Hit& hit) {
    return hit.assigned->job && !hit.assigned->job->takes_blocks();
}

/// Does what confirm() does, but waits for a while if memory is short, since the hit may be a block.
std::optional<Hash256> confirm_patiently(const Hit& hit, const std::stop_token& stop) {
    constexpr int kTries = 30;
    for (int tries = 1;; ++tries) {
        try {
            return confirm(hit, stop);
        } catch (const std::bad_alloc&) {
            if (tries == kTries || is_hopeless(hit) || stop.stop_requested()) throw;
            sleep_until(steady_now() + Seconds{1}, stop);
        }
    }
}

}  // namespace

std::optional<Hash256> confirm(const Hit& hit, const std::stop_token& stop) {
    const Task& task = hit.assigned->task;
    if (hit.nonce < task.nonces.first || hit.nonce - task.nonces.first >= task.nonces.count)
        return std::nullopt;
    const Hash256 digest = reference_hash(hit.assigned->pow, hit.message(), stop);
    return meets(digest, task.condition) ? std::optional(digest) : std::nullopt;
}

unsigned recheck_threads(const Pow& pow) {
    const std::uint64_t fit = kRecheckMemoryBytes / (kScryptRowBytes * std::max(pow.n, 1U));
    return static_cast<unsigned>(
        std::max<std::uint64_t>(1, std::min<std::uint64_t>(fit, std::thread::hardware_concurrency())));
}

void Rechecker::start(Client& client, unsigned threads, Seconds spacing) {
    for (unsigned i = 0; i < threads; ++i) {
        threads_.emplace_back(
            [this, &client, spacing](const std::stop_token& stop) { serve(client, spacing, stop); });
    }
}

void Rechecker::stop() {
    for (std::jthread& thread : threads_) thread.request_stop();
    threads_.clear();
}

void Rechecker::add(const AssignedTask& assigned, std::span<const std::uint32_t> nonces) {
    if (nonces.empty()) return;
    const auto shared = std::make_shared<const AssignedTask>(assigned);
    const Rank rank{assigned.job && assigned.job->is_solo(), assigned.job_serial};
    const std::lock_guard lock(mutex_);
    // Hits that wait behind newer ones may never get their turn, and each keeps its job alive.
    std::erase_if(queue_, [](const auto& queued) { return is_hopeless(queued.second); });
    for (const std::uint32_t nonce : nonces) {
        if (queue_.size() == kMaxQueued) {
            const auto last = std::prev(queue_.end());
            if (last->first >= rank) break;
            queue_.erase(last);
        }
        queue_.emplace(rank, Hit{shared, nonce});
    }
    queued_.notify_all();
}

bool Rechecker::is_idle() const {
    const std::lock_guard lock(mutex_);
    return queue_.empty() && busy_ == 0;
}

Seconds Rechecker::cost(const Pow& pow) const {
    const std::lock_guard lock(mutex_);
    return timed_pow_ == pow ? timed_cost_ : guessed_cost(pow);
}

void Rechecker::serve(Client& client, Seconds spacing, const std::stop_token& stop) {
    while (const std::optional<Hit> hit = take(stop)) {
        const bool is_worth_it = client.is_worth_checking(*hit);
        std::unique_lock lock(mutex_);
        if (is_worth_it) {
            const Instant turn = std::max(next_turn_, steady_now());
            next_turn_ = turn + spacing;
            lock.unlock();
            sleep_until(turn, stop);
            check(client, *hit, stop);
            lock.lock();
        }
        const bool is_last = --busy_ == 0 && queue_.empty();
        lock.unlock();
        if (is_last) client.on_all_checked();
    }
}

std::optional<Hit> Rechecker::take(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    queued_.wait(lock, stop, [&] { return !queue_.empty(); });
    if (stop.stop_requested()) return std::nullopt;
    ++busy_;
    return std::move(queue_.extract(queue_.begin()).mapped());
}

void Rechecker::check(Client& client, const Hit& hit, const std::stop_token& stop) {
    const Pow& pow = hit.assigned->pow;
    try {
        const Seconds before = thread_time();
        const std::optional<Hash256> digest = confirm_patiently(hit, stop);
        const Seconds cost = thread_time() - before;
        if (digest) {
            const std::lock_guard lock(mutex_);
            timed_cost_ = timed_pow_ == pow ? 0.9 * timed_cost_ + 0.1 * cost : cost;
            timed_pow_ = pow;
        }
        client.on_checked(hit, digest);
    } catch (const Interrupted&) {
        log::debug("The run ended while a hit was being rechecked");
    } catch (const std::bad_alloc&) {
        log::error("A hit is lost: its recheck needs {} of host memory", size_text(kScryptRowBytes * pow.n));
    } catch (const std::exception& error) {
        log::error("A hit is lost: {}", error.what());
    }
}

}  // namespace ccminer
