#include "net/node/solution_submitter.h"

#include <algorithm>
#include <utility>

#include "net/fields.h"
#include "net/limits.h"
#include "sha256/reference.h"
#include "util/error.h"
#include "util/log.h"

namespace ccminer {
namespace {

/// With two threads, a call that hangs does not hold up the next block. More would crowd the node, which has
/// only four RPC threads for all its callers.
constexpr int kBlockThreads = 2;
constexpr std::size_t kRememberedSolutions = 16;

/// Returns a text such as "6.25 LTC".
std::string reward_text(const NodeJob& job) {
    if (!job.reward) return "not told by the node";
    std::string amount = formatted("{:.8f}", *job.reward);
    amount.erase(amount.find_last_not_of('0') + 1);
    if (amount.ends_with('.')) amount.pop_back();
    return formatted("{}{} {}", job.is_template ? "" : "about ", amount,
                     job.ticker.empty() ? "coins" : job.ticker);
}

void log_solved_block(const NodeJob& job, const Share& share) {
    const Hash256 hash = job.block_hash_is_digest ? share.digest : sha256d(share.work.header.bytes());
    log::notice("Solved a block: height {}, hash {}, reward {}",
                job.height != 0 ? std::to_string(job.height) : "unknown", reversed_hex(hash),
                reward_text(job));
}

}  // namespace

void NodeJob::submit(const Share& share) const {
    submitter->send(*this, share);
}

SolutionSubmitter::SolutionSubmitter(EventQueue& events, NodeLock& node_lock, OnBlockJudged on_block_judged)
    : events_(events), node_lock_(node_lock), on_block_judged_(std::move(on_block_judged)) {
    for (int i = 0; i < kBlockThreads; ++i)
        threads_.emplace_back([this](const std::stop_token& stop) { deliver_blocks(stop); });
    threads_.emplace_back([this](const std::stop_token& stop) { deliver_shares(stop); });
}

void SolutionSubmitter::send(const NodeJob& job, const Share& share) {
    const std::lock_guard lock(mutex_);
    if (const auto reason = reason_to_drop(job, share)) return events_.drop(share, std::string(*reason));
    changed_.notify_all();
    if (!share.is_block()) return shares_.push_back({share, &job});

    auto block = std::make_shared<SavedBlock>(job.submission(share.work), share, job.origin);
    log_solved_block(job, share);
    if (is_finished_) return;  // The block is saved, and its destructor logs the path.
    if (block->submission().is_whole_block()) events_.post(BlockSolved{job.pool, block});
    blocks_.emplace_front(job.origin, node_lock_, std::move(block));
    ++blocks_added_;
    ++unjudged_blocks_;
    if (solved_.size() == kRememberedSolutions) solved_.pop_back();
    solved_.push_front({job.parent});
}

std::optional<std::string_view> SolutionSubmitter::reason_to_drop(const NodeJob& job,
                                                                  const Share& share) const {
    if (share.is_stale()) return "its job has been replaced";
    if (job.is_fragile && job.serial < first_valid_serial_) return "the node has replaced its work";
    if (!share.is_block())
        return shares_.size() < limits::kQueuedShares ? std::nullopt
                                                      : std::optional("too many shares are waiting");
    // Only a node has no use for a second block at one height. A pool still pays for it as a share.
    const auto sibling = std::ranges::find(solved_, job.parent, &Solved::parent);
    if (job.is_solo() && sibling != solved_.end() && job.serial < sibling->until)
        return "this height is solved already";
    return std::nullopt;
}

void SolutionSubmitter::send_block(const PoolContext& context, std::shared_ptr<SavedBlock> block) {
    const std::lock_guard lock(mutex_);
    if (is_finished_) return;
    blocks_.emplace_back(context, node_lock_, std::move(block));
    ++blocks_added_;
    ++unjudged_blocks_;
    changed_.notify_all();
}

std::uint64_t SolutionSubmitter::begin_fetch() {
    const std::lock_guard lock(mutex_);
    return next_serial_++;
}

bool SolutionSubmitter::void_earlier_work(Instant deadline, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, stop, time_until(deadline), [this] { return unjudged_blocks_ == 0; }))
        return false;
    first_valid_serial_ = next_serial_;
    return true;
}

void SolutionSubmitter::finish() {
    std::unique_lock lock(mutex_);
    is_finished_ = true;
    changed_.wait_for(lock, limits::kLinger,
                      [this] { return unjudged_blocks_ == 0 && shares_.empty() && !is_sending_share_; });
    lock.unlock();
    threads_.clear();
    lock.lock();
    for (const WaitingShare& waiting : std::exchange(shares_, {}))
        events_.drop(waiting.share, "the miner stopped");
    for (const BlockDelivery& delivery : std::exchange(blocks_, {})) {
        SavedBlock& block = delivery.block();
        if (block.share() && delivery.is_to_origin() && block.claim_verdict())
            events_.drop(*block.share(), "the miner stopped before the node answered");
    }
}

void SolutionSubmitter::deliver_blocks(const std::stop_token& stop) {
    RpcClientCache rpc;
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
        const auto next = std::ranges::min_element(blocks_, {}, &BlockDelivery::due);
        const Instant due = next == blocks_.end() ? Instant::max() : next->due();
        if (due > steady_now()) {
            changed_.wait_for(lock, stop, time_until(due),
                              [this, seen = blocks_added_] { return blocks_added_ != seen; });
            continue;
        }
        std::list<BlockDelivery> taken;
        taken.splice(taken.end(), blocks_, next);
        lock.unlock();
        const std::optional<Verdict> verdict = taken.front().attempt(rpc, stop);
        if (verdict) {
            report(taken.front(), *verdict);
            taken.clear();
        }
        lock.lock();
        if (verdict) --unjudged_blocks_;
        blocks_.splice(blocks_.end(), taken);
        changed_.notify_all();
    }
}

void SolutionSubmitter::report(BlockDelivery& delivery, const Verdict& verdict) {
    const std::optional<Share>& share = delivery.block().share();
    if (share && delivery.is_to_origin()) {
        const std::lock_guard lock(mutex_);
        const auto solved = std::ranges::find(solved_, share->work.header.fields().parent, &Solved::parent);
        if (solved != solved_.end())
            solved->until = verdict.outcome == Verdict::Outcome::rejected ? 0 : next_serial_;
    }
    const bool settles_it = delivery.is_to_origin() || verdict.outcome == Verdict::Outcome::accepted;
    if (share && settles_it && delivery.block().claim_verdict()) events_.post(ShareJudged{*share, verdict});
    on_block_judged_(verdict);
    delivery.conclude(verdict);
}

void SolutionSubmitter::deliver_shares(const std::stop_token& stop) {
    RpcClientCache rpc;
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !shares_.empty(); }) && !stop.stop_requested()) {
        const WaitingShare waiting = std::move(shares_.front());
        shares_.pop_front();
        is_sending_share_ = true;
        lock.unlock();
        deliver(waiting, rpc, stop);
        lock.lock();
        is_sending_share_ = false;
        changed_.notify_all();
    }
}

void SolutionSubmitter::deliver(const WaitingShare& waiting, RpcClientCache& rpc,
                                const std::stop_token& stop) {
    const auto& [share, job] = waiting;
    if (share.is_stale()) return events_.drop(share, "its job has been replaced");
    try {
        Verdict verdict = job->submission(share.work).send(rpc.client_for(job->origin), stop);
        if (verdict.outcome != Verdict::Outcome::accepted && verdict.reason.empty())
            verdict.reason = "the server gave no reason";
        events_.post(ShareJudged{share, verdict});
    } catch (const AnswerError& error) {
        if (!error.code || error.is_temporary()) return events_.drop(share, error.what());
        events_.post(ShareJudged{share, refusal_for(error.what())});
    } catch (const std::exception& error) {
        events_.drop(share, error.what());
    }
}

}  // namespace ccminer
