// A `Rows` class for the overlapped schedule (overlapped.cuh), for a scratchpad that extends into the host's
// memory.
//
// A row takes several turns to cross the PCIe bus, and a warp that waited for it would stall eight hashes. So
// rows are copied into shared memory asynchronously, and a hash sits out until a barrier says that its row
// has arrived, however long that takes. Rows on the card are copied in the same way, because a warp's loads
// complete in order: an ordinary load would stall behind the copies from the host.
//
// The bus limits the number of requests, not of bytes, and a row is one request only if one instruction asks
// for all its eight pieces. So the eight threads of two neighbouring hashes fetch first the row of one hash,
// and then that of the other.
#pragma once

#include "salsa/quad_rows.cuh"

namespace ccminer {

template <class Core>
class HostRows : public QuadRows<Core, ShuffleExchange, PlainLoads> {
    using Quads = QuadRows<Core, ShuffleExchange, PlainLoads>;
    using Place = RowPlace<Quads::kHashesPerWarp>;

    /// The warp's requests in one turn form a batch, and the batches use a ring of this many barriers. The
    /// ring cannot overflow, since each of the eight hashes asks for one row at a time.
    static constexpr unsigned kRing = 16;

    /// A warp's shared memory.
    struct Inbox {
        uint4 rows[Quads::kHashesPerWarp][kRowPieces];
        /// Turns without a batch use the extra barrier at the end, which saves a branch.
        std::uint64_t barriers[kRing + 1];
    };

public:
    static constexpr unsigned kSharedBytes = sizeof(Inbox);

    CCM_DEVICE HostRows(const Scratchpad& scratchpad, uint4* shared)
        : Quads(scratchpad, shared),
          inbox_(reinterpret_cast<Inbox*>(block_shared())[uniform_warp_index()]),
          moved_piece_(opaque_shared(&inbox_.rows[first_of_pair()][warp_lane() % kRowPieces])),
          own_piece_(opaque_shared(&inbox_.rows[warp_lane() / 4][warp_lane() % 4])),
          on_card_(scratchpad, first_of_pair() * kRowPieces + warp_lane() % kRowPieces),
          on_host_(scratchpad.host, first_of_pair() * kRowPieces + warp_lane() % kRowPieces) {
        if (warp_lane() <= kRing) init_barrier(&inbox_.barriers[warp_lane()], kWarpSize);
        __syncwarp();
    }

    CCM_DEVICE const std::uint32_t* delivery() const { return delivery_; }

    CCM_DEVICE std::uint32_t request(std::uint32_t step, bool wanted) {
        const Scratchpad& scratchpad = this->scratchpad_;
        // The row is computed both for the host and for the card, which keeps branches out of the turn.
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
            pair_rows_[member] = __shfl_sync(kFullMask, row, 4 * member, kRowPieces);
        has_batch_ = __any_sync(kFullMask, row != kNoRow);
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
        scheduling_fence();  // The answer takes a while, so the assembler must not delay the query.
    }

    CCM_DEVICE bool collect(bool waits) {
        clear_words(delivery_);
        load_shared_if(waits && has_come_, delivery_, own_piece_);
        load_shared_if(waits && has_come_, delivery_ + 4, own_piece_ + 4);
        return has_come_;
    }

    CCM_DEVICE static void finish_loads() { await_async_loads(); }

private:
    /// In a request, the host's rows are numbered from this value on.
    static constexpr std::uint32_t kHostRow0 = 1U << 31;

    /// Returns the number in the warp of the first hash of this thread's pair.
    CCM_DEVICE static unsigned first_of_pair() { return warp_lane() / kRowPieces * 2; }

    Inbox& inbox_;
    uint4* moved_piece_;      ///< where this thread copies its piece of the pair's first row
    const uint4* own_piece_;  ///< the first of the two pieces that this thread mixes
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
