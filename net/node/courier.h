// Carries solutions to a node. It outlives visits, so a block is still delivered after a failover.
#pragma once

#include <deque>
#include <functional>
#include <thread>

#include "net/node/job.h"
#include "net/node/rpc.h"

namespace ccminer {

/// Thread-safe.
class Courier {
public:
    /// Hears of each share's verdict, on the courier's thread.
    using Receipt = std::function<void(const Share&, const Verdict&)>;
    explicit Courier(Receipt receipt) : receipt_(std::move(receipt)) {}

    /// A block is on disk when this returns, and is tried until the node answers. A lesser share is tried
    /// once.
    void send(const Share& share);
    /// Takes up the blocks that an earlier run left for this node.
    void resume(const PoolContext& context);
    /// Gives what is under way a moment, stops, and says where the undelivered blocks are.
    void finish();

private:
    struct Parcel {
        PoolContext destination;
        Submission submission;
        std::optional<Share> share;  ///< nothing for a block of an earlier run
        bool is_block = true;
        std::string path;
        unsigned failed_attempts = 0;
    };

    void enqueue(Parcel parcel);
    void run(const std::stop_token& stop);
    [[nodiscard]] std::optional<Verdict> attempt(Parcel& parcel, const std::stop_token& stop);
    void settle(const Parcel& parcel, const Verdict& verdict) const;
    static void report_undelivered(const Parcel& parcel);

    Receipt receipt_;
    std::optional<RpcClient> rpc_;  ///< the thread's own

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Parcel> parcels_;
    bool is_delivering_ = false;
    bool is_finished_ = false;
    std::jthread thread_;
};

}  // namespace ccminer
