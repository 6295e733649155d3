#include "tests/support/loopback_pool.h"

#include "util/format.h"

namespace ccminer::test {
namespace {

constexpr std::size_t kRememberedAssignments = 4096;

std::string text_of(const json::Value& value) {
    return std::string(value.as_string().value_or(""));
}

bool is_lower_hex(const std::string& text, std::size_t digits) {
    return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace

std::string notification_line(std::string_view method, const json::Value& params, const json::Value& id) {
    return json::object({{"id", id}, {"method", method}, {"params", params}}).dump() + '\n';
}

std::string reply_line(const json::Value& request, const json::Value& result, const json::Value& error) {
    return json::object({{"id", request["id"]}, {"result", result}, {"error", error}}).dump() + '\n';
}

std::uint64_t PoolTally::bad() const {
    std::uint64_t count = repeated;
    for (const auto& [cause, shares] : rejected) count += shares;
    return count;
}

LoopbackPool::LoopbackPool(PoolOptions options)
    : options_(std::move(options)),
      judge_(options_.algorithm, options_.factor),
      difficulty_(options_.hashes_per_share ? *options_.hashes_per_share / judge_.expected_hashes(1)
                                            : options_.difficulty),
      server_([this](Peer& peer) { serve(peer); }, options_.port, options_.ipv6) {}

void LoopbackPool::serve(Peer& peer) {
    Miner miner;
    miner.peer = &peer;
    while (const auto line = peer.read_line()) {
        json::Value request;
        try {
            request = json::parse(*line);
        } catch (const json::ParseError&) {
            const std::lock_guard lock(mutex_);
            reject(20, "Not JSON");
            break;
        }
        if (request["method"] != "mining.submit") {
            const std::lock_guard lock(mutex_);
            if (received_.size() < 1000) received_.push_back(json::parse(*line));
        }
        if (!options_.intercept || !options_.intercept(peer, request)) answer(miner, request);
    }
    const std::lock_guard lock(mutex_);
    miners_.erase(&miner);
}

void LoopbackPool::answer(Miner& miner, const json::Value& request) {
    const json::Value method = request["method"];
    if (method == "mining.subscribe") return subscribe(miner, request);
    if (method == "mining.authorize") return authorize(miner, request);
    if (method == "mining.submit") {
        const json::Value error = judge(miner, request["params"]);
        miner.peer->send(reply_line(request, error.is_null(), error));
    } else if (method == "mining.extranonce.subscribe") {
        miner.peer->send(reply_line(request, true));
    }
}

void LoopbackPool::subscribe(Miner& miner, const json::Value& request) {
    const std::lock_guard lock(mutex_);
    const std::string session = text_of(request["params"][1]);
    const bool resumes = options_.resumes_sessions && session.starts_with("session-");
    miner.extranonce1 = resumes ? session.substr(8) : formatted("f8{:06x}", ++extranonces_);
    miner.extranonce2_size = options_.extranonce2_size;
    const json::Value subscriptions =
        json::array({json::array({"mining.set_difficulty", "1"}),
                     json::array({"mining.notify", "session-" + miner.extranonce1})});
    miner.peer->send(
        reply_line(request, json::array({subscriptions, miner.extranonce1, miner.extranonce2_size})));
}

void LoopbackPool::authorize(Miner& miner, const json::Value& request) {
    const std::lock_guard lock(mutex_);
    if (options_.password && request["params"][1] != *options_.password) {
        miner.peer->send(reply_line(request, false, json::array({24, "Unauthorized worker", nullptr})));
        return;
    }
    ++tally_.logins;
    miner.user = text_of(request["params"][0]);
    miners_.insert(&miner);
    miner.peer->send(reply_line(request, true) +
                     notification_line("mining.set_difficulty", json::array({difficulty_})));
    assign(miner, true);
}

void LoopbackPool::assign(Miner& miner, bool clean) {
    const JudgedJob job = JudgedJob::invent(job_number_, height_, options_.bits);
    // As real pools do, a repeated job still takes shares of its first difficulty.
    const auto earlier = miner.assignments.find(job_number_);
    const double least =
        earlier == miner.assignments.end() ? difficulty_ : std::min(difficulty_, earlier->second.difficulty);
    miner.assignments[job_number_] = {job, miner.extranonce1, miner.extranonce2_size, least, job_number_};
    if (miner.assignments.size() > kRememberedAssignments) miner.assignments.erase(miner.assignments.begin());
    ++tally_.jobs;
    miner.peer->send(notification_line("mining.notify", job.notify_params(clean)));
}

json::Value LoopbackPool::judge(Miner& miner, const json::Value& params) {
    std::unique_lock lock(mutex_);
    if (!miner.user || params[0] != *miner.user) return reject(24, "Unauthorized worker");
    const auto found = miner.assignments.find(std::strtoull(text_of(params[1]).c_str(), nullptr, 16));
    if (found == miner.assignments.end() || params[1] != found->second.job.id)
        return reject(20, "No such job was sent");
    const Assignment assignment = found->second;
    const std::string extranonce2 = text_of(params[2]);
    const std::string nonce = text_of(params[4]);
    if (!is_lower_hex(extranonce2, 2 * assignment.extranonce2_size))
        return reject(20, "Malformed extranonce2");
    if (params[3] != assignment.job.time) return reject(20, "Changed ntime");
    if (params.size() != 5 || !is_lower_hex(nonce, 8)) return reject(20, "Malformed nonce");
    const bool is_stale = assignment.number < oldest_live_job_;

    lock.unlock();
    const Hash256 digest = judge_.digest(assignment.job, assignment.extranonce1 + extranonce2, nonce);
    lock.lock();
    if (!judge_.is_enough(digest, assignment.difficulty)) return reject(23, "Low difficulty share");
    if (!digests_.insert(digest).second) {
        ++tally_.repeated;
        return json::array({22, "Duplicate share", nullptr});
    }
    if (is_stale) {
        ++tally_.stale;
        return json::array({21, "Job not found", nullptr});
    }
    credit(assignment);
    return nullptr;
}

json::Value LoopbackPool::reject(int code, const std::string& cause) {
    ++tally_.rejected[cause];
    return json::array({code, cause, nullptr});
}

void LoopbackPool::credit(const Assignment& assignment) {
    const auto now = Clock::now();
    if (clean_job_sent_ && assignment.number >= oldest_live_job_) {
        tally_.first_share_delays_ms.push_back(
            std::chrono::duration<double, std::milli>(now - *clean_job_sent_).count());
        clean_job_sent_.reset();
    }
    if (++tally_.accepted == 1) {
        first_share_ = now;
        return;
    }
    credited_hashes_ += judge_.expected_hashes(assignment.difficulty);
    tally_.implied_rate = credited_hashes_ / std::chrono::duration<double>(now - first_share_).count();
}

void LoopbackPool::send_job(bool clean) {
    const std::lock_guard lock(mutex_);
    ++job_number_;
    if (clean) {
        ++height_;
        oldest_live_job_ = job_number_;
        // Before the first share the miner may still be setting up, which is no delay of a job.
        if (tally_.accepted > 0) clean_job_sent_ = Clock::now();
    }
    for (Miner* miner : miners_) assign(*miner, clean);
}

void LoopbackPool::repeat_job(bool clean) {
    const std::lock_guard lock(mutex_);
    for (Miner* miner : miners_) assign(*miner, clean);
}

void LoopbackPool::send_difficulty(double difficulty) {
    const std::lock_guard lock(mutex_);
    difficulty_ = difficulty;
    for (const Miner* miner : miners_)
        miner->peer->send(notification_line("mining.set_difficulty", json::array({difficulty})));
}

void LoopbackPool::send_extranonce(std::size_t extranonce2_size) {
    const std::lock_guard lock(mutex_);
    for (Miner* miner : miners_) {
        miner->extranonce1 = formatted("f8{:06x}", ++extranonces_);
        miner->extranonce2_size = extranonce2_size;
        miner->peer->send(
            notification_line("mining.set_extranonce", json::array({miner->extranonce1, extranonce2_size})));
    }
}

void LoopbackPool::send_text(std::string_view text) {
    const std::lock_guard lock(mutex_);
    for (const Miner* miner : miners_) miner->peer->send(text);
}

double LoopbackPool::difficulty() const {
    const std::lock_guard lock(mutex_);
    return difficulty_;
}

std::size_t LoopbackPool::miners() const {
    const std::lock_guard lock(mutex_);
    return miners_.size();
}

PoolTally LoopbackPool::tally() const {
    const std::lock_guard lock(mutex_);
    PoolTally result = tally_;
    result.connections = server_.connections();
    return result;
}

std::vector<json::Value> LoopbackPool::received(std::string_view method) const {
    const std::lock_guard lock(mutex_);
    std::vector<json::Value> result;
    for (const json::Value& message : received_) {
        if (text_of(message["method"]) == method) result.push_back(json::parse(message.dump()));
    }
    return result;
}

}  // namespace ccminer::test
