// The `Rows` class for the folded schedule (folded.cuh), which moves rows through a tile (tile_rows.cuh). It
// writes whole rows, but a read may start at any half-row. So a hash's rows lie side by side in pairs, and
// only one read in four has to open two pages of memory.
#pragma once

#include "salsa/tile_rows.cuh"

namespace ccminer {

template <class Core, class Fetches>
class FoldedRows : public WholeRows<Core>, public Tile<Fetches> {
public:
    CCM_DEVICE FoldedRows(const Scratchpad& scratchpad, uint4* tile)
        : Tile<Fetches>(tile), moved_in_scratchpad_(scratchpad, this->moved_place(kPitch)) {}

    CCM_DEVICE void store(std::uint32_t row, const std::uint32_t (&x)[kRowWords]) {
        LaneStores::await_tile();
        this->put(x);
        uint4* const to = moved_in_scratchpad_.in_row(row / 2 * 2) + row % 2 * kRowPieces;
        LaneStores::store_tile(to, this->moved_in_tile(), kPitch);
    }

    CCM_DEVICE static void finish_stores() { LaneStores::await_scratchpad(); }

    /// Starts loading half-rows `first` and `first` + 1. For each of a group's eight members, four
    /// neighbouring threads load one half-row. Those four divide among them the work of computing the
    /// addresses.
    CCM_DEVICE void request(std::uint32_t first) {
        const unsigned upper = warp_lane() / kHalfPieces % 2;
        uint4* const start = opaque_global(moved_in_scratchpad_.in_row(0) - upper * kHalfPieces);
        // The tile's swizzle swaps the two halves of the rows of members 4 to 7.
        CCM_UNROLL
        for (unsigned swapped = 0; swapped < 2; ++swapped) {
            const unsigned lowest = 4 * swapped;
            const std::uint32_t half = this->of_member(first, lowest + warp_lane() % 4) + (upper ^ swapped);
            const std::uint32_t halves_before = half / 4 * 4 * kWarpSize + (half % 4 ^ swapped);
            CCM_UNROLL
            for (unsigned member = lowest; member < lowest + 4; ++member) {
                const std::uint64_t theirs =
                    __shfl_sync(kFullMask, halves_before, static_cast<int>(member), 4);
                this->fetch(member, opaque_global(start + theirs * kHalfPieces) + member * kPitch, true);
            }
        }
    }

private:
    static constexpr unsigned kHalfPieces = kRowPieces / 2;
    /// The distance in pieces from one hash's pair of rows to the next hash's.
    static constexpr unsigned kPitch = 2 * kRowPieces;

    RowPlace<kWarpSize> moved_in_scratchpad_;
};

}  // namespace ccminer
