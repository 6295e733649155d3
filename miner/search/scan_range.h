// The scan's dispatcher: it shares out one range and puts the devices' hits back in order.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "miner/dispatcher.h"
#include "miner/search/scan.h"

namespace ccminer {

/// Devices get no more while too much waits to be taken, so memory is bounded and no hit is lost.
class ScanRange final : public Dispatcher {
public:
    struct Piece {
        std::shared_ptr<const Ticket> ticket;
        std::vector<std::uint32_t> hits;
    };

    explicit ScanRange(const ScanRequest& request);

    /// The finished pieces that follow those taken before without a gap, lowest first.
    [[nodiscard]] std::vector<Piece> take_finished();

    [[nodiscard]] std::optional<Order> order() const override { return Order{request_.pow, {}}; }
    [[nodiscard]] std::optional<Ticket> assign(std::size_t device, const Pow& prepared,
                                               std::uint64_t most_nonces) override;
    void complete(const Ticket& ticket, std::span<const std::uint32_t> hits) override;

private:
    [[nodiscard]] bool is_full() const;

    const ScanRequest request_;
    const std::uint64_t most_nonces_;  ///< in a task

    std::mutex mutex_;
    NonceRange left_;
    std::map<std::uint64_t, Piece> finished_;  ///< by first nonce
    std::uint64_t next_to_take_;
    std::size_t waiting_hits_ = 0;
};

}  // namespace ccminer
