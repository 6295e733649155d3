// Mining on a node or getwork server: when to fetch work.
#pragma once

#include "net/node/long_poll.h"
#include "net/node/solution_submitter.h"
#include "net/pool_client.h"

namespace ccminer {

extern const Protocol kNodeProtocol;

class NodeClient final : public PoolClient {
public:
    explicit NodeClient(EventQueue& events);

    void serve(const PoolContext& context, const std::stop_token& stop) override;
    void request_work() override { wake(Wish::work); }
    void finish() override;
    void offer(const PoolContext& context, const std::shared_ptr<SavedBlock>& block) override;

private:
    struct Watch;
    /// What another thread wants of the connection. A later one includes the earlier.
    enum class Wish { nothing, look_at_tip, work };

    void begin(Watch& watch);
    void check_up(Watch& watch);
    void lock_node(Watch& watch);
    void take_turn(Watch& watch);
    void look_around(Watch& watch);
    void refresh(Watch& watch);
    void publish(Watch& watch, const std::shared_ptr<NodeJob>& job, std::uint64_t serial);
    void wake(Wish wish);
    void on_long_poll(std::optional<RpcReply> reply);

    EventQueue& events_;
    ExtranonceCounters counters_;
    std::shared_ptr<JobHistory> history_ = std::make_shared<JobHistory>();
    /// The latest job if it is fragile, for the next connection; forgotten if the node may have restarted.
    std::shared_ptr<const NodeJob> fragile_job_;
    bool has_answered_ = false;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    Wish wish_ = Wish::nothing;
    std::optional<RpcReply> polled_;

    /// Held from before the first fetch of fragile work until the run ends.
    NodeLock node_lock_;
    std::optional<LongPoll> long_poll_;
    SolutionSubmitter submitter_;
};

}  // namespace ccminer
