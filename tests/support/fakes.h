// A back end that can be made to fail, hang and lie, and a work source that does as it is told.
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

/// Whether the condition came true within a time that no sound run comes near.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// Settings whose ticks and pauses take milliseconds.
[[nodiscard]] RigSettings brisk_rig();

/// Shared by a test and the back ends of one device. Set the hooks before the run starts.
struct FakeCard {
    std::uint64_t nonces_per_task = 256;
    std::function<void(const Pow&, const std::stop_token&)> on_prepare;
    /// Sees each task with its true hits, before it is finished.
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

/// Hashes with the reference, and draws 200 W.
[[nodiscard]] Device fake_device(int index, const std::shared_ptr<FakeCard>& card);

/// Replaces the hits with a nonce that is none.
void lie(TaskFeed& feed, const Task& task, std::vector<std::uint32_t>& hits);

/// The dispatcher's next task for the first device, which must have one.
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

/// A clean job of kQuickPow whose shares take 256 hashes and whose blocks are out of reach.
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

    /// Waits for run().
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

/// The Error that `action` throws; one with ExitCode::ok if there is none.
[[nodiscard]] Error error_of(const std::function<void()>& action);
[[nodiscard]] bool mentions(const Error& error, std::string_view fragment);

}  // namespace ccminer::test
