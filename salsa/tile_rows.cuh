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
    CCM_DEVICE static void store_tile(uint4* to, const uint4* from, unsigned pitch = kRowPieces) {
        __syncwarp();
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) store_piece(to + k * pitch, from[k * kRowPieces]);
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

/// The tile, as the rows' owners and movers see it.
template <class Fetches>
class Tile {
public:
    static constexpr unsigned kSharedBytes = 16 * kTilePieces;

    CCM_DEVICE explicit Tile(uint4* tile) : moved_in_tile_(pin_shared(tile + moved_place(kRowPieces))) {
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) {
            own_[k] = pin_shared(tile + lane_index() * kRowPieces + (k ^ (lane_index() % kRowPieces)));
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

protected:
    /// The piece that this lane moves of its group's first row, where the lanes' rows are `pitch` pieces
    /// apart.
    CCM_DEVICE static unsigned moved_place(unsigned pitch) {
        return lane_index() / kRowPieces * kRowPieces * pitch + lane_index() % kRowPieces;
    }

    CCM_DEVICE static std::uint32_t of_member(std::uint32_t value, unsigned member) {
        return __shfl_sync(kAllLanes, value, static_cast<int>(member), kRowPieces);
    }

    CCM_DEVICE const uint4* moved_in_tile() const { return moved_in_tile_; }

    CCM_DEVICE void put(const std::uint32_t (&x)[kRowWords]) {
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) *own_[k] = pack_piece(x + 4 * k);
    }

    CCM_DEVICE void fetch(unsigned member, const uint4* from, bool wanted) {
        fetches_.start(member, moved_in_tile_ + member * kRowPieces, from, wanted);
    }

private:
    uint4* moved_in_tile_;
    uint4* own_[kRowPieces];
    Fetches fetches_;
};

template <class Core, class Stores, class Fetches>
class TileRows : public WholeRows<Core>, public Tile<Fetches> {
public:
    CCM_DEVICE TileRows(const Scratchpad& scratchpad, uint4* tile)
        : Tile<Fetches>(tile), moved_in_scratchpad_(scratchpad, this->moved_place(kRowPieces)) {}

    CCM_DEVICE void store(std::uint32_t row, const std::uint32_t (&x)[kRowWords]) {
        Stores::await_tile();
        this->put(x);
        Stores::store_tile(moved_in_scratchpad_.in_row(row), this->moved_in_tile());
    }

    CCM_DEVICE static void finish_stores() { Stores::await_scratchpad(); }

    CCM_DEVICE void load(std::uint32_t row, std::uint32_t (&x)[kRowWords]) {
        request<false>(row);
        this->receive(x, true);
    }

    template <bool MaySkip = true>
    CCM_DEVICE void request(std::uint32_t row) {
        CCM_UNROLL
        for (unsigned member = 0; member < kRowPieces; ++member) {
            const std::uint32_t theirs = this->of_member(row, member);
            this->fetch(member, moved_in_scratchpad_.in_row(theirs) + member * kRowPieces,
                        !MaySkip || theirs != kNoRow);
        }
    }

private:
    RowPlace<kLanes> moved_in_scratchpad_;
};

}  // namespace ccminer
