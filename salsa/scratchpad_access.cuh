// The ways of moving one piece, which is 16 bytes of a row, to and from the scratchpad.
#pragma once

#include "device/warp.cuh"
#include "salsa/romix_args.h"

namespace ccminer {

// A row is rarely read twice, so before Volta it bypasses the L1 cache. Later cards do as well with plain
// accesses.
constexpr bool kBypassL1 = CCM_CAPABILITY < 700;

CCM_DEVICE void store_piece(uint4* piece, uint4 value) {
    if constexpr (kBypassL1) {
        __stcg(piece, value);
    } else {
        *piece = value;
    }
}

struct PlainLoads {
    CCM_DEVICE static uint4 load(const Scratchpad& /*scratchpad*/, const uint4* piece) {
        return kBypassL1 ? __ldcg(piece) : *piece;
    }
};

// The next two classes load through caches that do not see the running kernel's writes. They are correct only
// because the host never puts steps of both phases into one launch.

struct ReadOnlyLoads {
    CCM_DEVICE static uint4 load(const Scratchpad& /*scratchpad*/, const uint4* piece) {
        return __ldg(piece);
    }
};

/// Loads through the texture if one is bound, and otherwise like PlainLoads.
struct TextureLoads {
    CCM_DEVICE static uint4 load(const Scratchpad& scratchpad, const uint4* piece) {
        const ScratchpadTexture& texture = scratchpad.texture;
        if (texture.object == 0) return PlainLoads::load(scratchpad, piece);
        const auto texel = static_cast<std::uint64_t>(piece - static_cast<const uint4*>(scratchpad.pieces));
        if (texture.width_log2 == 0) return tex1Dfetch<uint4>(texture.object, static_cast<int>(texel));
        const auto x = static_cast<std::uint32_t>(texel) & ((1U << texture.width_log2) - 1);
        const auto y = static_cast<std::uint32_t>(texel >> texture.width_log2);
        return tex2D<uint4>(texture.object, static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F);
    }
};

CCM_DEVICE uint4 pack_piece(const std::uint32_t* words) {
    return {words[0], words[1], words[2], words[3]};
}

CCM_DEVICE void unpack_piece(std::uint32_t* words, uint4 piece) {
    words[0] = piece.x;
    words[1] = piece.y;
    words[2] = piece.z;
    words[3] = piece.w;
}

/// Computes the address of one fixed piece in any row of the calling warp's stretch of the scratchpad.
template <unsigned HashesPerWarp>
class RowPlace {
public:
    /// `place` is the piece's offset from the start of the row of the warp's first hash, counted in pieces.
    CCM_DEVICE RowPlace(const RowStore& store, unsigned place)
        : in_first_row_(
              opaque_global(static_cast<uint4*>(store.pieces) + place +
                            std::uint64_t{thread_index() / kWarpSize} * store.kept_rows * kPiecesPerRow)) {}

    CCM_DEVICE uint4* in_row(std::uint32_t row) const {
        return in_first_row_ + std::uint64_t{row} * kPiecesPerRow;
    }

private:
    static constexpr unsigned kPiecesPerRow = HashesPerWarp * kRowPieces;

    uint4* in_first_row_;
};

}  // namespace ccminer
