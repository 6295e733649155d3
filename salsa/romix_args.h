// The arguments of the scrypts' kernels, and the layout of the scratchpad.
//
// A scratchpad is addressed in pieces of 16 bytes, eight to a row. Each warp owns one stretch of it, in which
// row r of all its hashes usually lie side by side. Piece k of that row is then at:
//
//     piece = ((warp * kept_rows + r) * hashes_per_warp + hash) * 8 + k
//
// Each kernel chooses its own order of the words within a row, and of folded rows within a stretch.
#pragma once

#include <cstdint>

#include "core/pow.h"
#include "device/scan_args.h"
#include "salsa/flavor.h"
#include "util/portable.h"

namespace ccminer {

constexpr unsigned kRowPieces = 8;
constexpr unsigned kRowWords = 32;

struct alignas(16) Row {
    std::uint32_t word[kRowWords];
};

/// The scratchpad as a texture with one piece to a texel.
struct ScratchpadTexture {
    unsigned long long object;  ///< 0 if none is bound
    std::uint32_t width_log2;   ///< 0 if it has one dimension
};

/// Divides any number below 2^31 by a fixed divisor, exactly, with one multiplication.
struct Divider {
    std::uint32_t multiplier;
    std::uint32_t shift;

    static constexpr Divider by(std::uint32_t divisor) {
        std::uint32_t shift = 0;
        while ((std::uint64_t{1} << shift) < divisor) ++shift;
        return {static_cast<std::uint32_t>(((std::uint64_t{1} << (31 + shift)) + divisor - 1) / divisor),
                shift};
    }

    CCM_SHARED std::uint32_t divide(std::uint32_t x) const {
        return static_cast<std::uint32_t>(std::uint64_t{2 * x} * multiplier >> 32) >> shift;
    }
};

/// At this lookup gap a kernel may store half of every row instead of every other row (see folded.cuh). That
/// takes N + 1 half-rows, rounded up to whole pairs of rows.
constexpr std::uint32_t kFoldedGap = 2;

/// Returns how many rows a hash stores for that many steps of the fill phase.
constexpr std::uint32_t kept_rows(std::uint32_t steps, std::uint32_t gap) {
    if (steps == 0) return 0;
    return gap == kFoldedGap ? steps / 4 * 2 + 2 : (steps - 1) / gap + 1;
}

/// The rows that are stored in one kind of memory, the card's or the host's.
struct RowStore {
    void* pieces;
    std::uint32_t gap;        ///< the lookup gap: one row in this many is stored
    std::uint32_t kept_rows;  ///< of each hash
    Divider by_gap;

    static constexpr RowStore for_steps(std::uint32_t steps, std::uint32_t gap, void* pieces) {
        return {pieces, gap, ccminer::kept_rows(steps, gap), Divider::by(gap)};
    }
};

/// The card stores the rows of the fill phase's steps before `host_from`, which is usually N. The host's
/// memory stores the rest, numbered from 0 again and with a lookup gap of its own.
struct Scratchpad : RowStore {
    std::uint32_t n;
    ScratchpadTexture texture;
    std::uint32_t host_from;
    RowStore host;
};

/// Steps `begin` to `end` - 1 of a phase. Each of ROMix's two phases has N steps.
struct StepRange {
    std::uint32_t begin;
    std::uint32_t end;

    [[nodiscard]] CCM_SHARED std::uint32_t size() const { return end - begin; }
};

/// A launch may do any slice of ROMix, since one row is all that a hash carries from step to step.
struct RomixArgs {
    Scratchpad scratchpad;
    Row* rows;  ///< each hash's X, in and out, with room for whole warps
    std::uint32_t hashes;
    StepRange fill;
    StepRange read;
    /// A counter for each hash, with room for whole warps. A schedule whose hashes may be ahead of or behind
    /// `read` keeps their true steps here.
    std::uint32_t* steps_read;
};

constexpr unsigned kPbkdf2Warps = 4;

/// Returns how many words of HMAC state each hash keeps in memory while ROMix runs.
constexpr unsigned keyed_state_words(HashFunction function) {
    switch (scrypt_flavor(function)) {
        case ScryptFlavor::classic:
            return 16;
        case ScryptFlavor::jane:
            return 100;
    }
    return 0;
}

/// The PBKDF2 kernels run one thread for each of the scan's nonces.
struct Pbkdf2Args {
    ScanArgs scan;
    HeaderWords header;
    Row* rows;
    std::uint32_t* keyed_states;
    const HeaderWords* headers;  ///< If set, these are hashed in place of `header` with each nonce.
    std::uint32_t* digests;      ///< If set, the digests are stored here and no hits are listed.
};

}  // namespace ccminer
