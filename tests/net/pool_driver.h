// Stands in for the miner: runs the pools on a thread, records what they report and finds shares on demand.
#pragma once

#include <mutex>
#include <thread>

#include "net/pools.h"
#include "tests/support/loopback_pool.h"
#include "tests/support/scratch_folder.h"
#include "util/error.h"
#include "util/log.h"

namespace ccminer::test {

using namespace std::chrono_literals;
using Outcome = Verdict::Outcome;

inline constexpr const char* kTestPassword = "hunter2\"secret";

/// Returns options for BLAKE at 16 hashes a share, so that the plain reference finds one at once.
[[nodiscard]] PoolOptions easy_pool();
[[nodiscard]] PoolSettings settings_for(const std::string& url, std::string_view algorithm = "blake");
/// Returns settings that retry at once and for ever.
[[nodiscard]] NetworkSettings eager_network();
/// Returns settings that give up at the first failure, so that the test can read its cause.
[[nodiscard]] NetworkSettings one_try(std::chrono::milliseconds timeout = 300s);

/// Returns the first hit in the job's next work that meets `target` but not `harder`. The default target is
/// the job's.
[[nodiscard]] Share find_share(const std::shared_ptr<const Job>& job, std::optional<Target> target = {},
                               const Target& harder = {});

/// Calls that wait throw std::runtime_error, with the log, after a generous deadline.
class PoolDriver : private WorkListener {
public:
    explicit PoolDriver(std::vector<PoolSettings> pools, NetworkSettings network = eager_network());
    explicit PoolDriver(const LoopbackPool& pool, NetworkSettings network = eager_network());
    ~PoolDriver() override;

    [[nodiscard]] Pools& pools() { return *pools_; }

    /// Waits for a job that this call has not returned before, and returns the newest.
    std::shared_ptr<const Job> next_job();
    std::shared_ptr<const Job> job_where(const std::function<bool(const Job&)>& condition);
    std::shared_ptr<const Job> job_from(std::size_t pool);
    Verdict next_verdict();
    Verdict submit(const Share& share);
    Verdict mine(const std::shared_ptr<const Job>& job) { return submit(find_share(job)); }

    /// Waits for run() to end. Returns its error, or std::nullopt if it returned normally.
    std::optional<Error> ending();
    /// Waits for run() to end with an error of this code, and returns the error's text.
    std::string failure(ExitCode code = ExitCode::pool_retries);
    void stop();

    [[nodiscard]] std::string log() const;
    void await_log(std::string_view text) const;
    void await(const std::function<bool()>& condition) const;
    [[nodiscard]] unsigned losses() const { return losses_; }
    [[nodiscard]] const std::string& block_directory() const { return block_directory_; }

private:
    void on_job(std::shared_ptr<const Job> job) override;
    void on_work_lost(std::size_t pool) override;
    void on_verdict(const Share& share, const Verdict& verdict) override;
    void run(const std::stop_token& stop);

    ScratchFolder scratch_;
    std::string block_directory_;
    mutable std::mutex mutex_;
    std::string log_;
    std::shared_ptr<const Job> unseen_job_;
    std::vector<Verdict> verdicts_;
    std::size_t verdicts_taken_ = 0;
    std::atomic<unsigned> losses_ = 0;
    std::optional<Error> error_;
    std::atomic<bool> has_ended_ = false;

    log::Sink earlier_sink_;
    std::unique_ptr<Pools> pools_;
    std::jthread thread_;
};

}  // namespace ccminer::test
