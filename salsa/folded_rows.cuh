// The folded schedule's way through a tile. It writes whole rows, but reads from any half-row on. A hash's
// rows lie side by side in pairs, so that only one read in four opens two pages of memory.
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

    /// Requests half-rows `first` and `first` + 1. Four neighbouring lanes move one of them for each member
    /// of their group, and share the work of finding where those eight lie.
    CCM_DEVICE void request(std::uint32_t first) {
        const unsigned upper = lane_index() / kHalfPieces % 2;
        uint4* const start = pin_global(moved_in_scratchpad_.in_row(0) - upper * kHalfPieces);
        // The swizzle swaps the halves of members 4 to 7.
        CCM_UNROLL
        for (unsigned swapped = 0; swapped < 2; ++swapped) {
            const unsigned lowest = 4 * swapped;
            const std::uint32_t half = this->of_member(first, lowest + lane_index() % 4) + (upper ^ swapped);
            const std::uint32_t halves_before = half / 4 * 4 * kLanes + (half % 4 ^ swapped);
            CCM_UNROLL
            for (unsigned member = lowest; member < lowest + 4; ++member) {
                const std::uint64_t theirs =
                    __shfl_sync(kAllLanes, halves_before, static_cast<int>(member), 4);
                this->fetch(member, pin_global(start + theirs * kHalfPieces) + member * kPitch, true);
            }
        }
    }

private:
    static constexpr unsigned kHalfPieces = kRowPieces / 2;
    static constexpr unsigned kPitch = 2 * kRowPieces;

    RowPlace<kLanes> moved_in_scratchpad_;
};

}  // namespace ccminer
