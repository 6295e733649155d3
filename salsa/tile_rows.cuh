// Rows that pass through a tile in shared memory. A thread holds one hash's whole row, but memory is fast
// only when neighbouring lanes touch neighbouring pieces, so each group of eight lanes moves its members'
// rows between tile and scratchpad, one row an instruction.
//
// The tile is the warp's 32 rows, exactly as they lie in the scratchpad. Piece k of lane l's row is at place
// k ^ (l % 8) in it, so that neither the row's owner nor its eight movers meet a bank conflict.
#pragma once

#include "salsa/romix.cuh"

namespace ccminer {

constexpr unsigned kTilePieces = kLanes * kRowPieces;

// Stores and fetches get the lane's places in the first row of its group. Lane 0's are the tile's start.

/// The tile goes to the scratchpad through the lanes' registers.
struct LaneStores {
    CCM_DEVICE static void store_tile(uint4* to, const uint4* from) {
        __syncwarp();
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) store_piece(to + k * kRowPieces, from[k * kRowPieces]);
    }
    CCM_DEVICE static void await_tile() { __syncwarp(); }
    CCM_DEVICE static void await_scratchpad() { __syncwarp(); }
};

/// The bulk copy engine writes the tile while the warp mixes the next row.
struct BulkStores {
    CCM_DEVICE static void store_tile(uint4* to, const uint4* from) {
        release_to_bulk_engine();
        __syncwarp();
        if (lane_index() == 0) start_bulk_store(to, from, 16 * kTilePieces);
    }
    CCM_DEVICE static void await_tile() {
        await_bulk_sources();
        __syncwarp();
    }
    CCM_DEVICE static void await_scratchpad() {
        await_bulk_stores();
        __syncwarp();
    }
};

/// Pieces reach the tile through registers. All eight loads start before the first is needed.
class LaneFetches {
public:
    CCM_DEVICE void start(unsigned member, uint4* /*to*/, const uint4* from, bool wanted) {
        if (wanted) pieces_[member] = *from;
    }
    CCM_DEVICE void finish(uint4* to) const {
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) to[k * kRowPieces] = pieces_[k];
    }

private:
    uint4 pieces_[kRowPieces] = {};
};

/// Pieces reach the tile by asynchronous copies.
struct AsyncFetches {
    CCM_DEVICE static void start(unsigned /*member*/, uint4* to, const uint4* from, bool wanted) {
        start_async_load(to, from, wanted);
    }
    CCM_DEVICE static void finish(uint4* /*to*/) { await_async_loads(); }
};

template <class Core, class Stores, class Fetches>
class TileRows : public WholeRows<Core> {
public:
    static constexpr unsigned kSharedBytes = 16 * kTilePieces;

    CCM_DEVICE TileRows(const Scratchpad& scratchpad, uint4* tile)
        : moved_in_scratchpad_(scratchpad, moved_place()), moved_in_tile_(pin_shared(tile + moved_place())) {
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) {
            own_[k] = pin_shared(tile + lane_index() * kRowPieces + (k ^ (lane_index() % kRowPieces)));
        }
    }

    CCM_DEVICE void store(std::uint32_t row, const std::uint32_t (&x)[kRowWords]) {
        Stores::await_tile();
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) *own_[k] = pack_piece(x + 4 * k);
        Stores::store_tile(moved_in_scratchpad_.in_row(row), moved_in_tile_);
    }

    CCM_DEVICE static void finish_stores() { Stores::await_scratchpad(); }

    CCM_DEVICE void load(std::uint32_t row, std::uint32_t (&x)[kRowWords]) {
        request<false>(row);
        receive(x, true);
    }

    /// Requests a row's length from any half-row on. Four neighbouring lanes move one half-row of each
    /// member, so they share the work of finding where those eight lie.
    CCM_DEVICE void request_from_half(std::uint32_t first) {
        constexpr unsigned kHalfPieces = kRowPieces / 2;
        const unsigned upper = lane_index() / kHalfPieces % 2;
        const uint4* from = moved_in_scratchpad_.in_row(0) - upper * kHalfPieces;
        CCM_UNROLL
        for (unsigned swapped = 0; swapped < 2;
             ++swapped) {  // the swizzle swaps the halves of members 4 to 7
            const unsigned lowest = swapped * kHalfPieces;
            const std::uint32_t half =
                of_member(first, lowest + lane_index() % kHalfPieces) + (upper ^ swapped);
            const std::uint32_t offset = half / 2 * 2 * kLanes + (half % 2 ^ swapped);
            CCM_UNROLL
            for (unsigned member = lowest; member < lowest + kHalfPieces; ++member) {
                const std::uint64_t theirs =
                    __shfl_sync(kAllLanes, offset, static_cast<int>(member), kHalfPieces);
                fetches_.start(member, moved_in_tile_ + member * kRowPieces,
                               from + theirs * kHalfPieces + member * kRowPieces, true);
            }
        }
    }

    template <bool MaySkip = true>
    CCM_DEVICE void request(std::uint32_t row) {
        CCM_UNROLL
        for (unsigned member = 0; member < kRowPieces; ++member) {
            const std::uint32_t theirs = of_member(row, member);
            fetches_.start(member, moved_in_tile_ + member * kRowPieces,
                           moved_in_scratchpad_.in_row(theirs) + member * kRowPieces,
                           !MaySkip || theirs != kNoRow);
        }
    }

    /// The whole warp calls it; the lanes that `take` the row they requested get it in x.
    CCM_DEVICE void receive(std::uint32_t (&x)[kRowWords], bool take) {
        fetches_.finish(moved_in_tile_);
        __syncwarp();
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) load_shared_if(take, x + 4 * k, own_[k]);
        __syncwarp();
    }

private:
    CCM_DEVICE static std::uint32_t of_member(std::uint32_t value, unsigned member) {
        return __shfl_sync(kAllLanes, value, static_cast<int>(member), kRowPieces);
    }

    CCM_DEVICE static unsigned moved_place() {
        return lane_index() / kRowPieces * kRowPieces * kRowPieces + lane_index() % kRowPieces;
    }

    RowPlace<kLanes> moved_in_scratchpad_;
    uint4* moved_in_tile_;
    uint4* own_[kRowPieces];
    Fetches fetches_;
};

}  // namespace ccminer
