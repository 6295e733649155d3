// A search's dispatcher. It deals the positions out to the devices, and puts their hits back in order.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "rig/dispatcher.h"
#include "search/search.h"

namespace ccminer {

/// Devices get no more tasks while too many hits wait to be taken. So memory is bounded, and yet no hit is
/// lost.
class SearchDispatcher final : public Dispatcher {
public:
    struct Piece {
        std::uint64_t position = 0;  ///< of the task's first nonce
        std::shared_ptr<const AssignedTask> assigned;
        std::vector<std::uint32_t> hits;

        [[nodiscard]] std::uint64_t end() const { return position + assigned->task.nonces.count; }
        [[nodiscard]] std::uint64_t position_of(std::uint32_t nonce) const {
            return position + (nonce - assigned->task.nonces.first);
        }
    };

    /// It starts at the position `first`, once set_condition() has been called.
    SearchDispatcher(const Pow& pow, NonceSpace space, std::uint64_t first);

    /// Sets the condition of the tasks from now on, and how many hits one of them should hold at most, on
    /// average.
    void set_condition(const HitCondition& condition, double hits_in_task);
    /// Returns the finished pieces that follow those taken before without a gap, lowest first.
    [[nodiscard]] std::vector<Piece> take_finished();
    /// Takes back the tasks that their devices will not finish, to hand them out again.
    void reclaim(const std::function<bool(const AssignedTask&)>& is_lost);
    /// Returns when the first task was handed out, or std::nullopt before that.
    [[nodiscard]] std::optional<Instant> start_time() const;

    [[nodiscard]] std::optional<PowRequest> pow_request() const override { return PowRequest{pow_, {}}; }
    [[nodiscard]] std::optional<AssignedTask> assign(std::size_t device, const Pow& prepared,
                                                     std::uint64_t max_nonces) override;
    /// The task may have stopped early. The rest of its nonces are then handed out again.
    void complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) override;
    void give_back(const AssignedTask& assigned) override;

private:
    [[nodiscard]] bool is_full() const;

    const Pow pow_;
    const NonceSpace space_;

    mutable std::mutex mutex_;
    HitCondition condition_;
    std::uint64_t max_nonces_ = 0;  ///< in a task
    std::optional<Instant> start_time_;

    // Each position that has not been taken is in one of these three.
    std::map<std::uint64_t, std::uint64_t> unassigned_;  ///< the end of each gap, by its first position
    std::vector<Piece> running_;
    std::map<std::uint64_t, Piece> finished_;

    std::uint64_t next_to_take_;
    std::size_t waiting_hits_ = 0;
};

/// Returns how many hits a task should hold at most, so that an easy goal does not make a device gather far
/// more than anyone will look at.
[[nodiscard]] double hits_in_task_for(const Goal& goal, std::uint64_t results_wanted);

}  // namespace ccminer
