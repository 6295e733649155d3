#include "net/node/block_delivery.h"

#include <algorithm>

#include "net/failover/rejects.h"
#include "net/limits.h"
#include "net/node/node_facts.h"
#include "util/error.h"
#include "util/log.h"

namespace ccminer {
namespace {

/// How long sending waits for the block's file. A healthy disk takes well under a millisecond, and after that
/// a kill cannot lose the block. A stalled disk must not delay the block any longer than this.
constexpr Seconds kWriteHeadStart{0.1};
/// If another node has judged the block, a node that does not answer is tried only for this long. After that
/// it can get the block from its peers.
constexpr Seconds kLongestSettledDelivery{60};
/// After this many refusals, the miner believes the refusal without looking at the chain. Otherwise a node
/// that refuses the block and then fails each question about it would be tried for ever.
constexpr unsigned kMaxUncheckedRefusals = 3;

/// Corrects a refusal by what the node's chain shows. Yacoin, for one, answers a bare `false` whether the
/// block is in the chain already, came too late or is invalid.
Verdict judged_by_chain(const Verdict& refusal, BlockStatus status) {
    const bool is_duplicate = means_duplicate(refusal.reason);
    if (status == BlockStatus::in_chain || (is_duplicate && status != BlockStatus::side_chain))
        return {Verdict::Outcome::accepted, "", refusal.round_trip};
    if (!refusal.reason.empty() && !is_duplicate) return refusal;
    if (status == BlockStatus::side_chain || status == BlockStatus::superseded)
        return {Verdict::Outcome::stale, "another block came first", refusal.round_trip};
    return {refusal.outcome,
            status == BlockStatus::missing
                ? "the server gave no reason; a node forgets its work when it restarts"
                : "the server gave no reason",
            refusal.round_trip};
}

}  // namespace

BlockDelivery::BlockDelivery(PoolContext node, NodeLock& lock, std::shared_ptr<SavedBlock> block)
    : node_(std::move(node)),
      lock_(lock),
      block_(std::move(block)),
      is_to_origin_(block_->share() ? block_->share()->job->pool == node_.pool
                                    : block_->is_for(node_.settings.url)) {}

std::optional<Verdict> BlockDelivery::attempt(RpcClientCache& rpc, const std::stop_token& stop) {
    if (failures_ == 0) block_->await_path(kWriteHeadStart);
    try {
        if (auto verdict = deliver(rpc.client_for(node_), stop)) return verdict;
    } catch (const Interrupted&) {
        return std::nullopt;
    } catch (const std::exception& error) {
        if (block_->is_settled() && steady_now() - started_ > kLongestSettledDelivery)
            return Verdict{Verdict::Outcome::dropped, error.what()};
        note_failure(error.what());
    }
    due_ = steady_now() + std::clamp<Seconds>(node_.network->retry_pause, Seconds{0.01}, Seconds{1});
    return std::nullopt;
}

std::optional<Verdict> BlockDelivery::deliver(RpcClient& rpc, const std::stop_token& stop) {
    if (const auto reason = reason_not_to_send(rpc, stop))
        return Verdict{Verdict::Outcome::dropped, std::string(*reason)};
    if (steady_now() < node_busy_until_)
        return block_status(rpc, stop) == BlockStatus::in_chain ? std::optional(Verdict{}) : std::nullopt;
    if (is_fragile() && may_be_freed(rpc, stop)) {
        if (block_status(rpc, stop) == BlockStatus::in_chain) return Verdict{};
        return Verdict{Verdict::Outcome::stale,
                       "the node has rebuilt its work for another miner, and the solution could crash it"};
    }

    const Verdict answer = send(rpc, stop);
    if (answer.outcome == Verdict::Outcome::accepted) return answer;
    return judged_by_chain(
        answer, ++refusals_ > kMaxUncheckedRefusals ? BlockStatus::unknown : block_status(rpc, stop));
}

std::optional<std::string_view> BlockDelivery::reason_not_to_send(RpcClient& rpc,
                                                                  const std::stop_token& stop) const {
    const Submission& submission = block_->submission();
    const Chain& chain = node_.settings.algorithm.chain();
    if (submission.is_whole_block() && chain.node_signs_blocks)
        return "a block made from a template would crash this node";
    if (!submission.is_whole_block() && !chain.has_usable_getwork)
        return "a late getwork solution could crash this node";
    if (is_to_origin_ ||
        has_parent_of(submission, rpc, stop).value_or(block_->is_for_port_of(node_.settings.url)))
        return std::nullopt;
    return "this node does not have its parent";
}

bool BlockDelivery::is_fragile() const {
    return node_.settings.algorithm.chain().fetch_voids_earlier_work &&
           !block_->submission().is_whole_block();
}

bool BlockDelivery::may_be_freed(RpcClient& rpc, const std::stop_token& stop) {
    if (!block_->share()) {
        std::ignore = rpc.ask("getbestblockhash", json::array(), stop);  // The lock needs the node's address.
        return !lock_.try_acquire(rpc);
    }
    const auto& job = dynamic_cast<const NodeJob&>(*block_->share()->job);
    return !job.stamp.empty() && is_work_freed(job, rpc.ask("getmininginfo", json::array(), stop));
}

Verdict BlockDelivery::send(RpcClient& rpc, const std::stop_token& stop) {
    Submission submission = block_->submission();
    // A block file of release 1.0 lacks the empty signature. If the file has one already, the node ignores
    // the extra byte.
    if (!block_->share() && node_.settings.algorithm.chain().blocks_have_signature) submission.hex += "00";
    try {
        return submission.send(rpc, stop);
    } catch (const TransferError& error) {
        // The node may still be working on the first call, and a second one would change the block meanwhile.
        if (is_fragile() && error.is_timeout && error.was_sent)
            node_busy_until_ = steady_now() + limits::kReplyTimeout;
        throw;
    } catch (const AnswerError& error) {
        if (!error.code || error.is_temporary()) throw;
        if (!error.is_wallet_locked()) return refusal_for(error.what());
        // The node will take the same solution once its wallet is unlocked, unless another block comes first.
        const BlockStatus now = block_status(rpc, stop);
        if (now == BlockStatus::missing || now == BlockStatus::unknown) throw;
        return {Verdict::Outcome::stale, "another block came while the node's wallet was locked"};
    }
}

BlockStatus BlockDelivery::block_status(RpcClient& rpc, const std::stop_token& stop) const {
    return ask_block_status(block_->submission(), block_->digest(), rpc, stop);
}

void BlockDelivery::note_failure(std::string_view cause) {
    constexpr unsigned kFailuresPerLine = 60;
    const bool is_copy = block_->share() && !is_to_origin_;
    if (failures_++ % kFailuresPerLine != 0 || is_copy || block_->is_settled()) return;
    const std::string path = block_->await_path({});
    log::error("The solved block could not be sent yet: {}. Trying on{}", cause,
               path.empty() ? "" : "; it is saved in " + path);
    block_->log_unless_saved();
}

void BlockDelivery::conclude(const Verdict& verdict) {
    using enum Verdict::Outcome;
    const std::string path = block_->await_path({});
    const std::string node = node_.settings.url.authority();
    const std::optional<Share>& share = block_->share();
    const std::string block = share ? formatted("block {}", share->job->height) : "the block from " + path;
    if (verdict.outcome == accepted) {
        block_->note_accepted();
        if (!share || !is_to_origin_) log::notice("The node has accepted {} ({})", block, node);
    } else if (is_to_origin_ ? verdict.outcome != dropped : !share && verdict.outcome == stale) {
        block_->note_refused(verdict.reason);
    } else {
        // The node that gave the work may still take it, so the file stays as it is.
        const bool is_worth_telling = !share || verdict.outcome != dropped;
        log::write(is_worth_telling ? log::Level::warning : log::Level::debug,
                   formatted("{} has not taken {}: {}", node, block, verdict.reason));
    }
}

}  // namespace ccminer
