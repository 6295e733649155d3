#include "net/node/solution_submitter.h"

#include <algorithm>

#include "net/failover/rejects.h"
#include "net/fields.h"
#include "net/limits.h"
#include "net/node/block_journal.h"
#include "util/error.h"
#include "util/log.h"

namespace ccminer {
namespace {

Verdict node_refusal(std::string reason) {
    return {means_stale(reason) ? Verdict::Outcome::stale : Verdict::Outcome::rejected, std::move(reason)};
}

Verdict submit_to(RpcClient& rpc, const Submission& submission, bool is_repeat, const std::stop_token& stop) {
    json::Value params = json::array({submission.hex});
    if (!submission.work_id.empty()) params.push(json::object({{"workid", json::parse(submission.work_id)}}));
    const RpcReply reply = rpc.call(submission.method, params, stop);
    const json::Value result = reply.result();
    // The answer to an earlier attempt may have been lost, in which case the node has the block already.
    if (result == true || (submission.method == "submitblock" && result.is_null()) ||
        (is_repeat && result == "duplicate")) {
        return {Verdict::Outcome::accepted, ""};
    }
    for (const json::Value& reason :
         {result, reply.body["reject-reason"], json::Value(reply.header("x-reject-reason"))}) {
        if (reason.as_string() && reason != "") return node_refusal(rpc.context().safe(loose_text(reason)));
    }
    return node_refusal("the server gave no reason");
}

}  // namespace

void SolutionSubmitter::send(const Share& share) {
    const auto& job = dynamic_cast<const NodeJob&>(*share.job);
    PendingSubmission pending{job.origin, job.submission(share.work), share,
                              meets(share.digest, job.network_target), ""};
    if (pending.is_block) {
        const std::string label = formatted("{}_{}", job.height, Target::from_digest(share.digest).hex());
        pending.path = BlockJournal(job.origin).write(pending.submission, label);
    }
    enqueue(std::move(pending));
}

void SolutionSubmitter::resume(const PoolContext& context) {
    for (auto& [path, submission] : BlockJournal(context).leftovers()) {
        log::notice("Sending a block that an earlier run left in {}", path);
        enqueue({context, std::move(submission), std::nullopt, true, path});
    }
}

void SolutionSubmitter::enqueue(PendingSubmission pending) {
    const std::lock_guard lock(mutex_);
    if (is_finished_) return report_undelivered(pending);
    if (pending_.size() >= limits::kQueuedShares && pending.share) {
        report_undelivered(pending);
        return pending.destination.events->drop(*pending.share, "too many shares are waiting");
    }
    pending_.push_back(std::move(pending));
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    changed_.notify_all();
}

void SolutionSubmitter::finish() {
    std::unique_lock lock(mutex_);
    is_finished_ = true;
    changed_.wait_for(lock, limits::kLinger, [this] { return pending_.empty() && !is_delivering_; });
    std::jthread thread = std::move(thread_);
    lock.unlock();
    thread = {};
    lock.lock();
    for (const PendingSubmission& pending : pending_) report_undelivered(pending);
    pending_.clear();
}

void SolutionSubmitter::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !pending_.empty(); }) && !stop.stop_requested()) {
        PendingSubmission pending = std::move(pending_.front());
        pending_.pop_front();
        is_delivering_ = true;
        lock.unlock();
        const std::optional<Verdict> verdict = attempt(pending, stop);
        if (verdict) conclude(pending, *verdict);
        const std::chrono::milliseconds second = std::chrono::seconds(1);
        if (!verdict) pause_for(std::min(pending.destination.network->retry_pause, second), stop);
        lock.lock();
        if (!verdict) pending_.push_back(std::move(pending));
        is_delivering_ = false;
        changed_.notify_all();
    }
}

std::optional<Verdict> SolutionSubmitter::attempt(PendingSubmission& pending, const std::stop_token& stop) {
    const auto start = NetClock::now();
    std::string failure;
    try {
        if (!rpc_ || rpc_->context().connection != pending.destination.connection)
            rpc_.emplace(pending.destination);
        Verdict verdict =
            submit_to(*rpc_, pending.submission, pending.failed_attempts > 0 || !pending.share, stop);
        verdict.round_trip = std::chrono::duration_cast<std::chrono::milliseconds>(NetClock::now() - start);
        return verdict;
    } catch (const Interrupted&) {
        return std::nullopt;
    } catch (const RpcError& error) {
        if (!error.will_pass()) return node_refusal(error.what());
        failure = error.what();
    } catch (const std::exception& error) {
        failure = error.what();
    }
    if (!pending.is_block) return Verdict{Verdict::Outcome::dropped, failure};
    if (pending.failed_attempts++ % 60 == 0) {
        log::error("The solved block could not be sent yet: {}. Trying on{}", failure,
                   pending.path.empty() ? "" : "; it is saved in " + pending.path);
    }
    return std::nullopt;
}

void SolutionSubmitter::conclude(const PendingSubmission& pending, const Verdict& verdict) const {
    const bool is_accepted = verdict.outcome == Verdict::Outcome::accepted;
    if (!pending.path.empty()) {
        if (is_accepted) BlockJournal::remove(pending.path);
        if (!is_accepted) {
            log::warning("The node did not take the block ({}); it is kept in {}", verdict.reason,
                         BlockJournal::mark_rejected(pending.path));
        }
    }
    if (pending.share) return on_verdict_(*pending.share, verdict);
    if (is_accepted) log::notice("The node has accepted the block from {}", pending.path);
}

void SolutionSubmitter::report_undelivered(const PendingSubmission& pending) {
    if (!pending.is_block) return;
    const auto& [method, hex, work_id] = pending.submission;
    if (!pending.path.empty()) {
        return log::error(
            "A solved block was not delivered. It is saved in {}: give that to the node's {}. The next run "
            "also sends "
            "what is in the block directory",
            pending.path, method);
    }
    constexpr std::size_t kDigitsPerLine = 512;
    log::error("A solved block was neither delivered nor saved. Join these lines for the node's {}:", method);
    for (std::size_t at = 0; at < hex.size(); at += kDigitsPerLine)
        log::error("{}", hex.substr(at, kDigitsPerLine));
}

}  // namespace ccminer
