// Rows for the overlapped schedule from a scratchpad that extends into the host's memory.
//
// A row takes several turns to cross the bus, and a warp that waited for it would stall eight hashes. So rows
// are copied into shared memory asynchronously, and each hash sits out until a barrier says that its row is
// there, however long the bus takes. Rows on the card come the same way, since a warp's loads complete in
// order: an ordinary one would stall behind the copies from the host.
//
// The bus is limited in requests, not in bytes, and a row is one request only if one instruction asks for all
// its eight pieces. So the eight lanes of two neighbouring hashes fetch first one's row, then the other's.
#pragma once

#include "salsa/quad_rows.cuh"

namespace ccminer {

template <class Core>
class HostRows : public QuadRows<Core, ShuffleExchange, PlainLoads> {
    using Quads = QuadRows<Core, ShuffleExchange, PlainLoads>;
    using Place = RowPlace<Quads::kHashesPerWarp>;

    /// The requests of one turn are a batch, and the batches use this many barriers in a ring. It cannot
    /// overflow, since each of the eight hashes asks for one row at a time.
    static constexpr unsigned kRing = 16;

    /// A warp's shared memory.
    struct Inbox {
        uint4 rows[Quads::kHashesPerWarp][kRowPieces];
        std::uint64_t barriers[kRing + 1];  ///< the last is for turns without a batch, which saves a branch
    };

public:
    static constexpr unsigned kSharedBytes = sizeof(Inbox);

    CCM_DEVICE HostRows(const Scratchpad& scratchpad, uint4* shared)
        : Quads(scratchpad, shared),
          inbox_(reinterpret_cast<Inbox*>(block_shared())[uniform_warp_index()]),
          moved_piece_(pin_shared(&inbox_.rows[first_of_pair()][lane_index() % kRowPieces])),
          own_piece_(pin_shared(&inbox_.rows[lane_index() / 4][lane_index() % 4])),
          on_card_(scratchpad, first_of_pair() * kRowPieces + lane_index() % kRowPieces),
          on_host_(scratchpad.host, first_of_pair() * kRowPieces + lane_index() % kRowPieces) {
        if (lane_index() <= kRing) init_barrier(&inbox_.barriers[lane_index()], kLanes);
        __syncwarp();
    }

    CCM_DEVICE const std::uint32_t* delivery() const { return delivery_; }

    CCM_DEVICE std::uint32_t request(std::uint32_t step, bool wanted) {
        const Scratchpad& scratchpad = this->scratchpad_;
        // Both answers are worked out, which keeps branches out of the turn.
        const std::uint32_t host_step = step - scratchpad.host_from;
        const std::uint32_t host_row = scratchpad.host.by_gap.divide(host_step);
        const std::uint32_t host_mixes = host_step - host_row * scratchpad.host.gap;
        const std::uint32_t card_row = scratchpad.by_gap.divide(step);
        const std::uint32_t card_mixes = step - card_row * scratchpad.gap;

        const bool is_on_host = step >= scratchpad.host_from;
        const std::uint32_t kept = is_on_host ? host_row + kHostRow0 : card_row;
        const std::uint32_t row = wanted ? kept : kNoRow;
        CCM_UNROLL
        for (int member = 0; member < 2; ++member)
            pair_rows_[member] = __shfl_sync(kAllLanes, row, 4 * member, kRowPieces);
        has_batch_ = __any_sync(kAllLanes, row != kNoRow);
        if (wanted) awaited_batch_ = batches_;
        return is_on_host ? host_mixes : card_mixes;
    }

    CCM_DEVICE void send() {
        __syncwarp();  // The rows' owners have read what these copies overwrite.
        CCM_UNROLL
        for (unsigned member = 0; member < 2; ++member) {
            const std::uint32_t row = pair_rows_[member];
            const Place place = row < kHostRow0 ? on_card_ : on_host_;
            start_async_load(moved_piece_ + member * kRowPieces,
                             place.in_row(row % kHostRow0) + member * kRowPieces, row != kNoRow);
        }
        arrive_after_async_loads(&inbox_.barriers[has_batch_ ? batches_ % kRing : kRing]);
        batches_ += has_batch_ ? 1 : 0;
    }

    CCM_DEVICE void poll() {
        has_come_ = has_phase_ended(&inbox_.barriers[awaited_batch_ % kRing], awaited_batch_ / kRing % 2);
        scheduling_fence();  // The answer takes a while, so the question must not be put off.
    }

    CCM_DEVICE bool collect(bool waits) {
        clear_words(delivery_);
        load_shared_if(waits && has_come_, delivery_, own_piece_);
        load_shared_if(waits && has_come_, delivery_ + 4, own_piece_ + 4);
        return has_come_;
    }

    CCM_DEVICE static void finish_loads() { await_async_loads(); }

private:
    /// The host's rows are numbered from here on.
    static constexpr std::uint32_t kHostRow0 = 1U << 31;

    CCM_DEVICE static unsigned first_of_pair() { return lane_index() / kRowPieces * 2; }

    Inbox& inbox_;
    uint4* moved_piece_;      ///< of the pair's first row
    const uint4* own_piece_;  ///< the first of this thread's two
    Place on_card_;
    Place on_host_;

    std::uint32_t pair_rows_[2] = {};
    bool has_batch_ = false;
    std::uint32_t batches_ = 0;
    std::uint32_t awaited_batch_ = 0;
    bool has_come_ = false;
    std::uint32_t delivery_[Quads::kWords] = {};
};

}  // namespace ccminer
