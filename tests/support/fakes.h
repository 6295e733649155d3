// A fake back end that a test can make fail, hang or report wrong hits, and a work source that a test
// controls.
#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "rig/dispatcher.h"
#include "rig/settings.h"
#include "rig/stats.h"
#include "util/error.h"
#include "util/log.h"

namespace ccminer::test {

constexpr Pow kQuickPow{HashFunction::blake256_8};

/// Polls the condition, and returns whether it became true within 60 seconds.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// Returns settings in which a tick and the pause before a restart take only 10 ms.
[[nodiscard]] RigSettings brisk_rig();

/// The state of one fake device, which both the test and the device's back ends use. Set the hooks before the
/// run starts.
struct FakeCard {
    std::uint64_t nonces_per_task = 256;
    std::function<void(const Pow&, const std::stop_token&)> on_prepare;
    /// This hook gets each task and its true hits, before the task is finished. It may change the hits.
    std::function<void(TaskFeed&, const Task&, std::vector<std::uint32_t>&)> on_task;

    std::atomic<int> backends = 0;
    std::atomic<int> prepares = 0;
    std::atomic<int> tasks = 0;
    std::atomic<double> celsius = 50;
    std::atomic<bool> released = false;

    /// Blocks like a stuck driver call, until release().
    void hang() const { released.wait(false); }
    void release();
};

/// Returns a device that hashes with the reference, and whose sensor reports 200 W.
[[nodiscard]] Device fake_device(int index, const std::shared_ptr<FakeCard>& card);

/// A hook for FakeCard::on_task. It replaces the hits with one nonce that is not a hit.
void lie(TaskFeed& feed, const Task& task, std::vector<std::uint32_t>& hits);

/// Returns the dispatcher's next task for the first device. Throws if there is none.
[[nodiscard]] inline AssignedTask assigned(Dispatcher& dispatcher, std::uint64_t most) {
    return dispatcher.assign(0, kQuickPow, most).value();
}

class FakeJob final : public Job {
public:
    [[nodiscard]] std::optional<Work> claim_work() const override;

    std::uint32_t headers = UINT32_MAX;

private:
    mutable std::atomic<std::uint32_t> claimed_ = 0;
};

/// Returns a clean job of kQuickPow. A share takes 256 hashes on average, and a block is too hard to find.
[[nodiscard]] std::shared_ptr<FakeJob> fake_job(const std::string& id);

class FakeSource final : public WorkSource, public PoolControl {
public:
    void run(WorkListener& listener, const std::stop_token& stop) override;
    void submit(const Share& share) override;
    void request_work() override { ++requests; }
    void decline(const Job& job, const Error&) override { declined_pool = job.pool; }
    [[nodiscard]] std::vector<PoolStatus> status() const override;
    bool switch_to(std::optional<std::size_t>) override { return false; }
    bool set_url(std::string_view) override { return false; }

    /// Waits until run() has been called, and returns its listener.
    [[nodiscard]] WorkListener& listener();
    [[nodiscard]] std::vector<Share> shares() const;

    std::atomic<Verdict::Outcome> outcome = Verdict::Outcome::accepted;
    std::atomic<bool> gives_up = false;
    std::atomic<double> network_rate = 0;
    std::atomic<int> requests = 0;
    std::atomic<std::size_t> declined_pool = SIZE_MAX;
    std::optional<std::string> backup_algorithm;  ///< adds a second pool; set it before the run

private:
    std::atomic<WorkListener*> listener_ = nullptr;
    mutable std::mutex mutex_;
    std::vector<Share> shares_;
};

/// Collects the log for as long as it lives.
class LogLines {
public:
    LogLines();
    ~LogLines() { log::set_sink(former_); }

    [[nodiscard]] std::vector<std::string> all() const;
    [[nodiscard]] bool has(std::string_view fragment) const;

private:
    mutable std::mutex mutex_;
    std::vector<std::string> lines_;
    log::Sink former_;
};

/// Returns the Error that `action` throws, or an Error with ExitCode::ok if it throws nothing.
[[nodiscard]] Error error_of(const std::function<void()>& action);
[[nodiscard]] bool mentions(const Error& error, std::string_view fragment);

}  // namespace ccminer::test
