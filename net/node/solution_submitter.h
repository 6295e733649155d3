// Carries solutions to a node. It outlives connections, so a block is still delivered after a failover.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <thread>

#include "net/node/block_delivery.h"
#include "net/node/job.h"

namespace ccminer {

/// Blocks and lesser shares have threads and connections of their own, so that no share delays a block.
/// Thread-safe.
class SolutionSubmitter {
public:
    /// Hears of each block's verdict, on the submitter's threads.
    using OnBlockJudged = std::function<void(const Verdict&)>;
    SolutionSubmitter(EventQueue& events, NodeLock& node_lock, OnBlockJudged on_block_judged);

    /// A block is saved, and tried until the node has judged it. A lesser share is tried once.
    void send(const NodeJob& job, const Share& share);
    /// The same for a block that another node gave the work for, or that an earlier run left.
    void offer(const PoolContext& context, std::shared_ptr<SavedBlock> block);

    /// Tells of a fetch that begins, and returns the serial for its job.
    [[nodiscard]] std::uint64_t begin_fetch();
    /// For a fetch that voids earlier work: waits until no block is on its way, and from then on sends no
    /// solution of a fragile job that came before. False if `deadline` or `stop` came first.
    [[nodiscard]] bool void_earlier_work(Instant deadline, const std::stop_token& stop);

    /// Gives what is under way a moment, and stops. What is left is reported as dropped, and the log names
    /// the files of the blocks among it.
    void finish();

private:
    struct WaitingShare {
        Share share;
        const NodeJob* job;  ///< the share's
    };
    /// A block on this parent is on its way or accepted, so others from jobs before `until` are surplus.
    struct Solved {
        Hash256 parent{};
        std::uint64_t until = UINT64_MAX;
    };

    [[nodiscard]] std::optional<std::string_view> reason_to_drop(const NodeJob& job,
                                                                 const Share& share) const;
    void deliver_blocks(const std::stop_token& stop);
    void report(BlockDelivery& delivery, const Verdict& verdict);
    void deliver_shares(const std::stop_token& stop);
    void deliver(const WaitingShare& waiting, RpcSource& rpc, const std::stop_token& stop);

    EventQueue& events_;
    NodeLock& node_lock_;
    OnBlockJudged on_block_judged_;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::list<BlockDelivery> blocks_;  ///< those that wait for an attempt, the newest first
    std::uint64_t blocks_added_ = 0;
    std::size_t unjudged_blocks_ = 0;  ///< also those in an attempt
    std::deque<WaitingShare> shares_;
    bool is_sending_share_ = false;
    std::deque<Solved> solved_;
    std::uint64_t next_serial_ = 0;
    std::uint64_t first_sound_serial_ = 0;
    bool is_finished_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace ccminer
