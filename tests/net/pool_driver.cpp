#include "tests/net/pool_driver.h"

#include <utility>

#include "pow/reference.h"

namespace ccminer::test {

PoolOptions easy_pool() {
    PoolOptions options;
    options.algorithm = "blake";
    options.hashes_per_share = 16;
    return options;
}

PoolSettings settings_for(const std::string& url, std::string_view algorithm) {
    PoolSettings settings;
    settings.url = Url::parse(url);
    settings.user = "wor\\ker.1";
    settings.password = kTestPassword;
    settings.algorithm = Algorithm::parse(algorithm);
    return settings;
}

NetworkSettings eager_network() {
    NetworkSettings network;
    network.retry_pause = 10ms;
    network.primary_retry = 0ms;
    network.user_agent = "ccminer/test";
    return network;
}

NetworkSettings one_try(std::chrono::milliseconds timeout) {
    NetworkSettings network = eager_network();
    network.retries = 0;
    network.timeout = timeout;
    return network;
}

Share find_share(const std::shared_ptr<const Job>& job, std::optional<Target> target, const Target& harder) {
    Work work = job->claim_work().value();
    for (std::uint32_t nonce = 0x01020304; nonce < 0x01120304; ++nonce) {
        work.header = work.header.with_nonce(nonce);
        const Hash256 digest = reference_hash(job->pow, work.header);
        if (meets(digest, target.value_or(job->target)) && !meets(digest, harder)) return {job, work, digest};
    }
    throw std::runtime_error("the target is too hard for a test: " + job->target.hex());
}

PoolDriver::PoolDriver(std::vector<PoolSettings> pools, NetworkSettings network) {
    if (network.block_directory.empty()) network.block_directory = scratch_.path("blocks");
    block_directory_ = network.block_directory;
    pools_ = make_pools(std::move(pools), std::move(network));
    earlier_sink_ = log::set_sink([this](log::Level /*level*/, std::string_view line) {
        const std::lock_guard lock(mutex_);
        log_.append(line).push_back('\n');
    });
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

PoolDriver::PoolDriver(const LoopbackPool& pool, NetworkSettings network)
    : PoolDriver({settings_for(pool.url())}, std::move(network)) {}

PoolDriver::~PoolDriver() {
    stop();
    log::set_sink(earlier_sink_);
}

void PoolDriver::run(const std::stop_token& stop) {
    try {
        pools_->run(*this, stop);
    } catch (const Error& error) {
        log::error("run() threw: {}", error.what());
        error_ = error;
    }
    has_ended_ = true;
}

void PoolDriver::stop() {
    thread_ = {};
}

void PoolDriver::await(const std::function<bool()>& condition) const {
    std::ignore = comes_true([&] { return has_ended_ || condition(); });
    if (!condition()) throw std::runtime_error("waited in vain; the log is:\n" + log());
}

std::shared_ptr<const Job> PoolDriver::job_where(const std::function<bool(const Job&)>& condition) {
    std::shared_ptr<const Job> job;
    await([&] {
        const std::lock_guard lock(mutex_);
        if (!job && unseen_job_ && condition(*unseen_job_)) job = std::exchange(unseen_job_, nullptr);
        return job != nullptr;
    });
    return job;
}

std::shared_ptr<const Job> PoolDriver::next_job() {
    return job_where([](const Job&) { return true; });
}

std::shared_ptr<const Job> PoolDriver::job_from(std::size_t pool) {
    return job_where([pool](const Job& job) { return job.pool == pool; });
}

Verdict PoolDriver::next_verdict() {
    await([this] {
        const std::lock_guard lock(mutex_);
        return verdicts_.size() > verdicts_taken_;
    });
    const std::lock_guard lock(mutex_);
    return verdicts_[verdicts_taken_++];
}

Verdict PoolDriver::submit(const Share& share) {
    pools_->submit(share);
    return next_verdict();
}

std::optional<Error> PoolDriver::ending() {
    await([this] { return has_ended_.load(); });
    return error_;
}

std::string PoolDriver::failure(ExitCode code) {
    const std::optional<Error> error = ending();
    if (!error || error->code() != code) throw std::runtime_error("the run ended in another way:\n" + log());
    return error->what();
}

std::string PoolDriver::log() const {
    const std::lock_guard lock(mutex_);
    return log_;
}

void PoolDriver::await_log(std::string_view text) const {
    await([&] { return log().find(text) != std::string::npos; });
}

void PoolDriver::on_job(std::shared_ptr<const Job> job) {
    const std::lock_guard lock(mutex_);
    unseen_job_ = std::move(job);
}

void PoolDriver::on_work_lost(std::size_t /*pool*/) {
    ++losses_;
}

void PoolDriver::on_verdict(const Share& /*share*/, const Verdict& verdict) {
    const std::lock_guard lock(mutex_);
    verdicts_.push_back(verdict);
}

}  // namespace ccminer::test
