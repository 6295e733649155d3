// Sends solutions to a node. It outlives the node's connections, so a block is still delivered after a
// failover.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <thread>

#include "net/node/block_delivery.h"
#include "net/node/job.h"

namespace ccminer {

/// Blocks and other shares are sent on separate threads and sockets, so that no share delays a block. The
/// class is thread-safe.
class SolutionSubmitter {
public:
    /// The submitter's threads call this with each block's verdict.
    using OnBlockJudged = std::function<void(const Verdict&)>;
    SolutionSubmitter(EventQueue& events, NodeLock& node_lock, OnBlockJudged on_block_judged);

    /// Queues a solution. A block is saved to a file, and tried until the node has judged it. Any other share
    /// is tried once.
    void send(const NodeJob& job, const Share& share);
    /// Queues a block that was solved with another node's work, or that an earlier run saved.
    void send_block(const PoolContext& context, std::shared_ptr<SavedBlock> block);

    /// Call this when a fetch begins. It returns the NodeJob::serial for the job that the fetch brings.
    [[nodiscard]] std::uint64_t begin_fetch();
    /// Call this before a fetch that voids earlier work. It waits until no block is being sent, and from then
    /// on drops the solutions of earlier fragile jobs. Returns false if `deadline` or `stop` came first.
    [[nodiscard]] bool void_earlier_work(Instant deadline, const std::stop_token& stop);

    /// Waits briefly for the solutions that are being sent, and stops the threads. The remaining solutions
    /// are reported as dropped, and the log names the files of the blocks among them.
    void finish();

private:
    struct WaitingShare {
        Share share;
        const NodeJob* job;  ///< share.job, as its real type
    };
    /// Records that a block on this parent is being sent or was accepted. Further blocks on that parent are
    /// dropped if their job's serial is below `until`.
    struct Solved {
        Hash256 parent{};
        std::uint64_t until = UINT64_MAX;
    };

    [[nodiscard]] std::optional<std::string_view> reason_to_drop(const NodeJob& job,
                                                                 const Share& share) const;
    void deliver_blocks(const std::stop_token& stop);
    void report(BlockDelivery& delivery, const Verdict& verdict);
    void deliver_shares(const std::stop_token& stop);
    void deliver(const WaitingShare& waiting, RpcClientCache& rpc, const std::stop_token& stop);

    EventQueue& events_;
    NodeLock& node_lock_;
    OnBlockJudged on_block_judged_;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::list<BlockDelivery> blocks_;  ///< the blocks that wait for an attempt
    std::uint64_t blocks_added_ = 0;
    std::size_t unjudged_blocks_ = 0;  ///< the waiting blocks and those being sent
    std::deque<WaitingShare> shares_;
    bool is_sending_share_ = false;
    std::deque<Solved> solved_;
    std::uint64_t next_serial_ = 0;
    std::uint64_t first_valid_serial_ = 0;
    bool is_finished_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace ccminer
