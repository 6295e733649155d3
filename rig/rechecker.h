// Hashes the devices' hits again with the plain reference. It has threads of its own, because one hit may
// take seconds.
#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "rig/dispatcher.h"

namespace ccminer {

struct Hit {
    std::shared_ptr<const AssignedTask> assigned;
    std::uint32_t nonce = 0;

    [[nodiscard]] Message message() const { return assigned->task.message.with_nonce(nonce); }
};

/// Returns the digest if the hit lies in its task's range and meets the task's condition, and otherwise
/// std::nullopt. Throws as reference_hash does.
[[nodiscard]] std::optional<Hash256> confirm(const Hit& hit, const std::stop_token& stop);

/// Returns how many hits may be rechecked at once without taking more cores or memory than a rig can spare.
[[nodiscard]] unsigned recheck_threads(const Pow& pow);

/// Hits wait in a bounded queue. Those of solo jobs (see is_solo) come first, because each is a block. After
/// that, the hits of newer jobs come before those of older ones. When the queue is full, the hit with the
/// lowest priority is dropped.
class Rechecker {
public:
    /// The rechecker calls these methods on its own threads, and never after stop().
    class Client {
    public:
        virtual ~Client() = default;
        [[nodiscard]] virtual bool is_worth_checking(const Hit&) { return true; }
        /// `digest` is std::nullopt if the reference did not confirm the hit, which is a hardware error.
        virtual void on_checked(const Hit& hit, const std::optional<Hash256>& digest) = 0;
        virtual void on_all_checked() = 0;
    };

    static constexpr std::size_t kMaxQueued = 1024;

    /// Starts the threads. `spacing` is the least time from the start of one check to the start of the next.
    void start(Client& client, unsigned threads, Seconds spacing);
    /// Ends the threads, and returns within a tenth of a second. Hits that are still queued are not checked.
    void stop();

    /// Queues hits. Any thread may call this, and it never waits.
    void add(const AssignedTask& assigned, std::span<const std::uint32_t> nonces);
    [[nodiscard]] bool is_idle() const;
    /// Returns the processor time of one check. It is a guess until a check has been timed.
    [[nodiscard]] Seconds cost(const Pow& pow) const;

private:
    /// A hit's priority: first whether its job is a solo job, and then the job's serial number.
    using Rank = std::pair<bool, std::uint64_t>;

    void serve(Client& client, Seconds spacing, const std::stop_token& stop);
    [[nodiscard]] std::optional<Hit> take(const std::stop_token& stop);
    void check(Client& client, const Hit& hit, const std::stop_token& stop);

    mutable std::mutex mutex_;
    std::condition_variable_any queued_;
    std::multimap<Rank, Hit, std::greater<>> queue_;
    unsigned busy_ = 0;
    Instant next_turn_;
    std::optional<Pow> timed_pow_;
    Seconds timed_cost_{};
    std::vector<std::jthread> threads_;
};

}  // namespace ccminer
