#include "net/node/courier.h"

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

void Courier::send(const Share& share) {
    const auto& job = dynamic_cast<const NodeJob&>(*share.job);
    Parcel parcel{job.origin, job.submission(share.work), share, meets(share.digest, job.network_target), ""};
    if (parcel.is_block) {
        const std::string label = formatted("{}_{}", job.height, Target::from_digest(share.digest).hex());
        parcel.path = BlockJournal(job.origin).write(parcel.submission, label);
    }
    enqueue(std::move(parcel));
}

void Courier::resume(const PoolContext& context) {
    for (auto& [path, submission] : BlockJournal(context).leftovers()) {
        log::notice("Sending a block that an earlier run left in {}", path);
        enqueue({context, std::move(submission), std::nullopt, true, path});
    }
}

void Courier::enqueue(Parcel parcel) {
    const std::lock_guard lock(mutex_);
    if (is_finished_) return report_undelivered(parcel);
    if (parcels_.size() >= limits::kQueuedShares && parcel.share) {
        report_undelivered(parcel);
        return parcel.destination.mailbox->drop(*parcel.share, "too many shares are waiting");
    }
    parcels_.push_back(std::move(parcel));
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    changed_.notify_all();
}

void Courier::finish() {
    std::unique_lock lock(mutex_);
    is_finished_ = true;
    changed_.wait_for(lock, limits::kLinger, [this] { return parcels_.empty() && !is_delivering_; });
    std::jthread thread = std::move(thread_);
    lock.unlock();
    thread = {};
    lock.lock();
    for (const Parcel& parcel : parcels_) report_undelivered(parcel);
    parcels_.clear();
}

void Courier::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !parcels_.empty(); }) && !stop.stop_requested()) {
        Parcel parcel = std::move(parcels_.front());
        parcels_.pop_front();
        is_delivering_ = true;
        lock.unlock();
        const std::optional<Verdict> verdict = attempt(parcel, stop);
        if (verdict) settle(parcel, *verdict);
        const std::chrono::milliseconds second = std::chrono::seconds(1);
        if (!verdict) pause_for(std::min(parcel.destination.network->retry_pause, second), stop);
        lock.lock();
        if (!verdict) parcels_.push_back(std::move(parcel));
        is_delivering_ = false;
        changed_.notify_all();
    }
}

std::optional<Verdict> Courier::attempt(Parcel& parcel, const std::stop_token& stop) {
    const auto start = NetClock::now();
    std::string failure;
    try {
        if (!rpc_ || rpc_->context().visit != parcel.destination.visit) rpc_.emplace(parcel.destination);
        Verdict verdict =
            submit_to(*rpc_, parcel.submission, parcel.failed_attempts > 0 || !parcel.share, stop);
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
    if (!parcel.is_block) return Verdict{Verdict::Outcome::dropped, failure};
    if (parcel.failed_attempts++ % 60 == 0) {
        log::error("The solved block could not be sent yet: {}. Trying on{}", failure,
                   parcel.path.empty() ? "" : "; it is saved in " + parcel.path);
    }
    return std::nullopt;
}

void Courier::settle(const Parcel& parcel, const Verdict& verdict) const {
    const bool is_accepted = verdict.outcome == Verdict::Outcome::accepted;
    if (!parcel.path.empty()) {
        if (is_accepted) BlockJournal::remove(parcel.path);
        if (!is_accepted) {
            log::warning("The node did not take the block ({}); it is kept in {}", verdict.reason,
                         BlockJournal::mark_rejected(parcel.path));
        }
    }
    if (parcel.share) return receipt_(*parcel.share, verdict);
    if (is_accepted) log::notice("The node has accepted the block from {}", parcel.path);
}

void Courier::report_undelivered(const Parcel& parcel) {
    if (!parcel.is_block) return;
    const auto& [method, hex, work_id] = parcel.submission;
    if (!parcel.path.empty()) {
        return log::error(
            "A solved block was not delivered. It is saved in {}: give that to the node's {}. The next run "
            "also sends "
            "what is in the block directory",
            parcel.path, method);
    }
    constexpr std::size_t kDigitsPerLine = 512;
    log::error("A solved block was neither delivered nor saved. Join these lines for the node's {}:", method);
    for (std::size_t at = 0; at < hex.size(); at += kDigitsPerLine)
        log::error("{}", hex.substr(at, kDigitsPerLine));
}

}  // namespace ccminer
