// A `Rows` class whose rows pass through a tile in shared memory. Each thread owns one hash's whole row, but
// global memory is fast only when neighbouring threads touch neighbouring pieces. So each group of eight
// threads moves its members' rows between the tile and the scratchpad together, one row with each
// instruction.
//
// The tile holds the warp's 32 rows exactly as they lie in the scratchpad. It is swizzled instead of padded:
// piece k of thread t's row is at position k ^ (t % 8) of that row. Neither the row's owner nor its eight
// movers then meet a bank conflict.
#pragma once

#include "salsa/romix.cuh"

namespace ccminer {

constexpr unsigned kTilePieces = kWarpSize * kRowPieces;

// A `Stores` class writes the tile to the scratchpad. Its await_tile() waits until the tile may be
// overwritten, and its await_scratchpad() until the rows can be read back. A `Fetches` class loads rows into
// the tile. Both get the addresses of the piece that the thread moves in its group's first row. For thread 0
// that is the tile's start.

/// Writes the tile through the threads' registers.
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
        if (warp_lane() == 0) start_bulk_store(to, from, 16 * kTilePieces);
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

/// Loads pieces into the tile through registers. All eight loads start before the first is needed.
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

/// Loads pieces into the tile by asynchronous copies.
struct AsyncFetches {
    CCM_DEVICE static void start(unsigned /*member*/, uint4* to, const uint4* from, bool wanted) {
        start_async_load(to, from, wanted);
    }
    CCM_DEVICE static void finish(uint4* /*to*/) { await_async_loads(); }
};

/// One thread's view of the tile: the row that it owns, and the piece that it moves of each row in its group.
template <class Fetches>
class Tile {
public:
    static constexpr unsigned kSharedBytes = 16 * kTilePieces;

    CCM_DEVICE explicit Tile(uint4* tile) : moved_in_tile_(opaque_shared(tile + moved_place(kRowPieces))) {
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) {
            own_[k] = opaque_shared(tile + warp_lane() * kRowPieces + (k ^ (warp_lane() % kRowPieces)));
        }
    }

    /// Waits for the requested rows. The whole warp calls it, and each thread whose `take` is true gets its
    /// row in x.
    CCM_DEVICE void receive(std::uint32_t (&x)[kRowWords], bool take) {
        fetches_.finish(moved_in_tile_);
        __syncwarp();
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) load_shared_if(take, x + 4 * k, own_[k]);
        __syncwarp();
    }

protected:
    /// Returns the offset of the piece that this thread moves in its group's first row, if the rows of
    /// neighbouring threads are `pitch` pieces apart.
    CCM_DEVICE static unsigned moved_place(unsigned pitch) {
        return warp_lane() / kRowPieces * kRowPieces * pitch + warp_lane() % kRowPieces;
    }

    /// Returns `value` as that member of the caller's group holds it.
    CCM_DEVICE static std::uint32_t of_member(std::uint32_t value, unsigned member) {
        return __shfl_sync(kFullMask, value, static_cast<int>(member), kRowPieces);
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
    RowPlace<kWarpSize> moved_in_scratchpad_;
};

}  // namespace ccminer
