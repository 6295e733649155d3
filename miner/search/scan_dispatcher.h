// The scan's dispatcher: it shares out one range and puts the devices' hits back in order.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "miner/dispatcher.h"
#include "miner/search/scan.h"

namespace ccminer {

/// Devices get no more while too much waits to be taken, so memory is bounded and no hit is lost.
class ScanDispatcher final : public Dispatcher {
public:
    struct Piece {
        std::shared_ptr<const AssignedTask> assigned;
        std::vector<std::uint32_t> hits;
    };

    explicit ScanDispatcher(const ScanRequest& request);

    /// The finished pieces that follow those taken before without a gap, lowest first.
    [[nodiscard]] std::vector<Piece> take_finished();

    [[nodiscard]] std::optional<PowRequest> pow_request() const override {
        return PowRequest{request_.pow, {}};
    }
    [[nodiscard]] std::optional<AssignedTask> assign(std::size_t device, const Pow& prepared,
                                                     std::uint64_t max_nonces) override;
    void complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) override;

private:
    [[nodiscard]] bool is_full() const;

    const ScanRequest request_;
    const std::uint64_t max_nonces_;  ///< in a task

    std::mutex mutex_;
    NonceRange left_;
    std::map<std::uint64_t, Piece> finished_;  ///< by first nonce
    std::uint64_t next_to_take_;
    std::size_t waiting_hits_ = 0;
};

}  // namespace ccminer
