// The client for nodes and getwork servers. It decides when to fetch work: after a new block, after a
// verdict, when the work runs out, and when the work is too old.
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
    void request_work() override { wake(Request::work); }
    void finish() override;
    void send_block(const PoolContext& context, const std::shared_ptr<SavedBlock>& block) override;

private:
    struct Session;
    /// What another thread asks the connection to do. Each value includes those before it.
    enum class Request { none, check_tip, work };

    /// Checks the node and posts its first job, or resumes the fragile job of the last connection if that is
    /// still good.
    void get_first_job(Session& session);
    void run_checkup(Session& session);
    void lock_node(Session& session);
    /// Waits up to a second for a request or a long poll's answer, and then gets new work if that is needed.
    void wait_and_update(Session& session);
    void refresh_if_outdated(Session& session);
    /// Fetches work and publishes it.
    void refresh(Session& session);
    /// Completes and checks a job, and posts it to the failover.
    void publish(Session& session, const std::shared_ptr<NodeJob>& job, std::uint64_t serial);
    void wake(Request request);
    void on_long_poll(std::optional<RpcReply> reply);

    EventQueue& events_;
    ExtranonceCounters counters_;
    std::shared_ptr<JobHistory> history_ = std::make_shared<JobHistory>();
    /// The latest job if it is fragile (see NodeJob::is_fragile). The next connection resumes it, to avoid a
    /// second fetch on one tip. It is forgotten if the node may have restarted.
    std::shared_ptr<const NodeJob> fragile_job_;
    /// Whether the server has ever answered in JSON-RPC. If not, it may be a Stratum pool with the wrong URL.
    bool has_answered_ = false;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    Request request_ = Request::none;
    std::optional<RpcReply> long_poll_reply_;

    /// This lock is held from before the first fetch of fragile work until the run ends.
    NodeLock node_lock_;
    std::optional<LongPoll> long_poll_;
    SolutionSubmitter submitter_;
};

}  // namespace ccminer
