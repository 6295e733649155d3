// A search's dispatcher: it shares out the positions, and puts the devices' hits back in order.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "rig/dispatcher.h"
#include "search/search.h"

namespace ccminer {

/// Devices get no more while too much waits to be taken, so memory is bounded and no hit is lost.
class SearchDispatcher final : public Dispatcher {
public:
    struct Piece {
        std::uint64_t position = 0;  ///< of the task's first nonce
        std::shared_ptr<const AssignedTask> assigned;
        std::vector<std::uint32_t> hits;

        [[nodiscard]] std::uint64_t end() const { return position + assigned->task.nonces.count; }
    };

    explicit SearchDispatcher(const SearchRequest& request);

    /// For the tasks from now on.
    void set_test(const HitTest& test);
    /// The finished pieces that follow those taken before without a gap, lowest first.
    [[nodiscard]] std::vector<Piece> take_finished();
    /// Takes back the tasks that their devices will not finish, to hand them out again.
    void reclaim(const std::function<bool(const AssignedTask&)>& is_lost);
    /// When the first task was handed out.
    [[nodiscard]] std::optional<Instant> start_time() const;

    [[nodiscard]] std::optional<PowRequest> pow_request() const override { return PowRequest{pow_, {}}; }
    [[nodiscard]] std::optional<AssignedTask> assign(std::size_t device, const Pow& prepared,
                                                     std::uint64_t max_nonces) override;
    void complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) override;
    void give_back(const AssignedTask& assigned) override;

private:
    [[nodiscard]] bool is_full() const;

    const Pow pow_;
    const NonceSpace space_;
    const double max_hits_;  ///< expected in a task

    mutable std::mutex mutex_;
    HitTest test_;
    std::uint64_t max_nonces_ = 0;  ///< in a task
    std::optional<Instant> start_time_;

    // Each position that has not been taken is in one of these three.
    std::map<std::uint64_t, std::uint64_t> unassigned_;  ///< the end of each gap, by its first position
    std::vector<Piece> running_;
    std::map<std::uint64_t, Piece> finished_;

    std::uint64_t next_to_take_;
    std::size_t waiting_hits_ = 0;
};

}  // namespace ccminer
