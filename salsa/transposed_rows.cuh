// A `Rows` class whose rows are transposed on their way to and from memory. Each thread holds one hash's
// whole row. For each half of the row, four neighbouring threads swap pieces until thread t holds piece t of
// all four hashes. Each of their accesses then moves 64 adjacent bytes.
#pragma once

#include "salsa/romix.cuh"

namespace ccminer {

constexpr unsigned kTransposeGroup = 4;

// A transposer takes half a row, which is four pieces, from each thread. Transposing twice restores the
// order.

class ShuffleTransposer : public ShuffleExchange {
public:
    using ShuffleExchange::ShuffleExchange;

    /// Swaps each bit of the piece's number with the same bit of the thread's number.
    CCM_DEVICE static void transpose(std::uint32_t* half) {
        CCM_UNROLL
        for (unsigned bit = 1; bit < kTransposeGroup; bit *= 2) {
            const bool upper = (warp_lane() & bit) != 0;
            CCM_UNROLL
            for (unsigned i = 0; i < 16; ++i) {
                if ((i / 4 & bit) != 0) continue;
                const unsigned j = i + 4 * bit;
                const auto got = __shfl_xor_sync(kFullMask, upper ? half[i] : half[j], static_cast<int>(bit));
                half[i] = upper ? got : half[i];
                half[j] = upper ? half[j] : got;
            }
        }
    }
};

/// Transposes through shared memory. It takes half a row at a time, so that the largest block fits into the
/// 48 KiB of an old card.
class SharedTransposer : public SharedExchange {
    /// One piece of padding for each thread avoids bank conflicts.
    static constexpr unsigned kPitch = kTransposeGroup + 1;

public:
    static constexpr unsigned kSharedBytes = 16 * kWarpSize * kPitch;

    CCM_DEVICE explicit SharedTransposer(uint4* shared) : SharedExchange(shared), pieces_(shared) {}

    CCM_DEVICE void transpose(std::uint32_t* half) const {
        const unsigned member = warp_lane() % kTransposeGroup;
        CCM_UNROLL
        for (unsigned k = 0; k < kTransposeGroup; ++k)
            pieces_[warp_lane() * kPitch + k] = pack_piece(half + 4 * k);
        __syncwarp();
        CCM_UNROLL
        for (unsigned k = 0; k < kTransposeGroup; ++k) {
            unpack_piece(half + 4 * k, pieces_[(warp_lane() - member + k) * kPitch + member]);
        }
        __syncwarp();
    }

private:
    uint4* pieces_;
};

template <class Core, class Transposer, class Loads>
class TransposedRows : public WholeRows<Core> {
public:
    static constexpr unsigned kSharedBytes = Transposer::kSharedBytes;

    CCM_DEVICE TransposedRows(const Scratchpad& scratchpad, uint4* shared)
        : scratchpad_(scratchpad),
          place_(scratchpad, warp_lane() / kTransposeGroup * kTransposeGroup * kRowPieces +
                                 warp_lane() % kTransposeGroup),
          transposer_(shared) {}

    CCM_DEVICE void store(std::uint32_t row, const std::uint32_t (&x)[kRowWords]) const {
        std::uint32_t moved[kRowWords];
        copy_words(moved, x);
        transposer_.transpose(moved);
        transposer_.transpose(moved + 16);
        CCM_UNROLL
        for (unsigned k = 0; k < kRowPieces; ++k) store_piece(piece(row, k), pack_piece(moved + 4 * k));
    }

    CCM_DEVICE static void finish_stores() {}

    CCM_DEVICE void load(std::uint32_t row, std::uint32_t (&x)[kRowWords]) const {
        CCM_UNROLL
        for (unsigned member = 0; member < kTransposeGroup; ++member) {
            const std::uint32_t theirs = transposer_.template from<kTransposeGroup>(row, member);
            CCM_UNROLL
            for (unsigned k = member; k < kRowPieces; k += kTransposeGroup) {
                unpack_piece(x + 4 * k, Loads::load(scratchpad_, piece(theirs, k)));
            }
        }
        transposer_.transpose(x);
        transposer_.transpose(x + 16);
    }

private:
    /// Returns the address of this thread's k-th transposed piece, which is in half k / 4 of the row of group
    /// member k % 4.
    CCM_DEVICE uint4* piece(std::uint32_t row, unsigned k) const {
        return place_.in_row(row) +
               (k % kTransposeGroup * kRowPieces + k / kTransposeGroup * kTransposeGroup);
    }

    const Scratchpad& scratchpad_;
    RowPlace<kWarpSize> place_;
    Transposer transposer_;
};

}  // namespace ccminer
